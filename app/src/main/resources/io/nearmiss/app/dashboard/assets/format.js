/** Numbers, times and names as people read them. */

const WHOLE = new Intl.NumberFormat(undefined, { maximumFractionDigits: 0 });
const TIME = new Intl.DateTimeFormat(undefined, { timeStyle: "medium" });
const EXACT = new Intl.DateTimeFormat(undefined, {
  hour: TIME.resolvedOptions().hour12 ? "numeric" : "2-digit",
  minute: "2-digit",
  second: "2-digit",
  fractionalSecondDigits: 2,
});
const DATED = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });

/** @param {number} value */
export function count(value) {
  return WHOLE.format(value);
}

/**
 * @param {number} value
 * @param {number} digits
 */
export function fixed(value, digits) {
  const text = value.toFixed(digits);
  return text.replace("-", Number(text) === 0 ? "" : "−");
}

/**
 * To the centimetre, or to the millimetre where that would read as none.
 *
 * @param {number} value
 */
export function metres(value) {
  const size = Math.abs(value);
  return `${fixed(value, size >= 0.0005 && size < 0.01 ? 3 : 2)} m`;
}

/**
 * Only an ending gives the least distance. Until then the pair may have been closer than at any
 * event.
 *
 * @param {{distance: number, ended?: number}} encounter
 */
export function least({ distance, ended }) {
  return (ended === undefined ? "≤ " : "") + metres(distance);
}

/** @param {number} value */
export function speed(value) {
  return `${fixed(value, 2)}\u00a0m/s`;
}

/** @param {number[]} pair the heights of two closest points */
export function heights([a, b]) {
  return `${fixed(a, 1)} and ${fixed(b, 1)} m up, ↕\u00a0${metres(Math.abs(a - b))}`;
}

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds < 1) {
    return `${Math.round(seconds * 1000)} ms`;
  }
  if (seconds < 120) {
    return `${seconds.toFixed(1)} s`;
  }
  return seconds < 7200 ? `${count(seconds / 60)} min` : `${count(seconds / 3600)} h`;
}

/**
 * The time of day, with the date unless it is today's.
 *
 * @param {number} seconds since the epoch
 */
export function moment(seconds) {
  const date = new Date(seconds * 1000);
  if (Number.isNaN(date.getTime())) {
    return `${seconds} s`;
  }
  return (date.toDateString() === new Date().toDateString() ? TIME : DATED).format(date);
}

/**
 * The time of day, to a hundredth of a second.
 *
 * @param {number} seconds since the epoch
 */
export function instant(seconds) {
  const date = new Date(seconds * 1000);
  return Number.isNaN(date.getTime()) ? `${seconds} s` : EXACT.format(date);
}

/** @param {string} symbol such as NEAR_MISS */
export function words(symbol) {
  return symbol.toLowerCase().replaceAll("_", " ");
}

/** @param {string} text */
export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * The least of 1, 2 or 5 times a power of ten that is at least the given step.
 *
 * @param {number} step
 */
export function roundStep(step) {
  const power = 10 ** Math.floor(Math.log10(step));
  return power * ([1, 2, 5].find((factor) => factor * power >= step) ?? 10);
}
