/** Numbers, times and names as people read them. */

/** @import { Encounter } from "./api.js" */

const WHOLE = new Intl.NumberFormat(undefined, { maximumFractionDigits: 0 });
const TIME = new Intl.DateTimeFormat(undefined, { timeStyle: "medium" });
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
  return value.toFixed(digits).replace("-", "−");
}

/** @param {number} value */
export function metres(value) {
  return `${fixed(value, 2)} m`;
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

/** @param {Encounter} encounter */
export function kindOf(encounter) {
  return encounter.outcome === "COLLISION"
    ? { name: "Collision", style: "collision" }
    : { name: "Near miss", style: "near-miss" };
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
