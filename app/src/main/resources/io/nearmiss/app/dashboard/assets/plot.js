/** A pair's distance against time. */

import { fixed, metres, roundStep } from "./format.js";

/** @import { Encounter, Sample } from "./api.js" */

const MARGIN = { left: 40, right: 12, top: 20, bottom: 22 };

export class Plot {
  #svg;
  #cursor = shape("line", { class: "cursor" });
  /** @type {{encounter: Encounter, samples: Sample[]} | null} */
  #shown = null;
  #cursorTime = 0;
  #xOf = (/** @type {number} */ time) => time;

  /** @param {SVGSVGElement} svg */
  constructor(svg) {
    this.#svg = svg;
    new ResizeObserver(() => this.#draw()).observe(svg);
  }

  /**
   * @param {Encounter} encounter
   * @param {Sample[]} samples
   */
  show(encounter, samples) {
    this.#shown = { encounter, samples };
    this.#draw();
  }

  /** @param {number} time */
  moveCursor(time) {
    this.#cursorTime = time;
    this.#cursor.setAttribute("transform", `translate(${this.#xOf(time)})`);
  }

  #draw() {
    if (!this.#shown) {
      return;
    }
    const { encounter, samples } = this.#shown;
    const { left, top } = MARGIN;
    const right = this.#svg.clientWidth - MARGIN.right;
    const bottom = this.#svg.clientHeight - MARGIN.bottom;
    if (right <= left || bottom <= top) {
      return;
    }
    const from = samples[0].time;
    const to = samples[samples.length - 1].time;
    const distances = samples.flatMap(({ gap }) => (gap ? [gap.distance] : []));
    const low = Math.min(0, ...distances);
    // Far-off stretches are cut, or they would flatten the part that matters.
    const { forecast, decisive } = encounter;
    const near = Math.max(decisive.threshold, forecast ? decisive.distance : 0);
    const high = Math.max(near * 1.2, Math.min(Math.max(...distances), near * 2.5 + 0.5), 0.1);
    const x = scale(from, to, left, right);
    const y = scale(low, high, bottom, top);
    /** @type {(distance: number, style: string) => SVGElement} */
    const level = (distance, style) =>
      shape("line", { class: style, x1: left, x2: right, y1: y(distance), y2: y(distance) });

    const start = x(Math.max(from, encounter.started));
    const width = Math.max(1, x(Math.min(to, encounter.ended ?? to)) - start);
    const parts = [
      shape("rect", {
        class: forecast ? "during warned" : "during",
        x: start,
        width,
        y: top,
        height: bottom - top,
      }),
    ];
    for (const { value, text } of ticks(low, high, (bottom - top) / 30)) {
      parts.push(level(value, "grid"), label(text, left - 6, y(value) + 4, "end"));
    }
    const { started } = encounter;
    for (const { value, text } of ticks(from - started, to - started, (right - left) / 44)) {
      parts.push(label(`${text} s`, x(started + value), bottom + 16, "middle"));
    }
    if (samples.some(({ gap }) => gap?.threshold !== undefined)) {
      const upright = decisive.thresholdVertical !== undefined;
      parts.push(label(`- - ${upright ? "horizontal limit" : "threshold"}`, right, 11, "end"));
    }
    const curve = shape("svg", { y: top, height: bottom - top + 2 });
    /** @type {(distance: number) => number} */
    const inset = (distance) => y(distance) - top;
    curve.append(
      shape("path", { class: "threshold", d: pathOf(samples, "threshold", x, inset) }),
      shape("path", { class: "curve", d: pathOf(samples, "distance", x, inset) }),
    );
    this.#cursor.setAttribute("y1", `${top}`);
    this.#cursor.setAttribute("y2", `${bottom}`);
    this.#svg.replaceChildren(
      ...parts,
      label("Distance, m", 0, 11, "start"),
      level(0, "contact"),
      curve,
      this.#cursor,
    );
    this.#svg.ariaLabel = `Distance against time. The least is ${metres(Math.min(...distances))}.`;
    this.#xOf = x;
    this.moveCursor(Math.min(to, Math.max(from, this.#cursorTime)));
  }
}

/**
 * @param {number} from
 * @param {number} to
 * @param {number} first
 * @param {number} last
 * @returns {(value: number) => number}
 */
function scale(from, to, first, last) {
  return (value) => first + ((value - from) / (to - from || 1)) * (last - first);
}

/**
 * @param {number} from
 * @param {number} to
 * @param {number} most
 */
function ticks(from, to, most) {
  const step = roundStep((to - from || 1) / most);
  const digits = Math.max(0, -Math.floor(Math.log10(step)));
  const found = [];
  for (let index = Math.ceil(from / step); index * step <= to; index++) {
    found.push({ value: index * step, text: fixed(index * step, digits) });
  }
  return found;
}

/**
 * A curve, broken wherever it has no value.
 *
 * @param {Sample[]} samples
 * @param {"distance" | "threshold"} measure
 * @param {(time: number) => number} x
 * @param {(distance: number) => number} y
 */
function pathOf(samples, measure, x, y) {
  const values = samples.map(({ gap }) => gap?.[measure]);
  return values
    .map((value, index) => {
      const verb = values[index - 1] === undefined ? "M" : "L";
      return value === undefined ? "" : `${verb}${x(samples[index].time)} ${y(value)}`;
    })
    .join("");
}

/**
 * @param {string} text
 * @param {number} x
 * @param {number} y
 * @param {string} anchor
 */
function label(text, x, y, anchor) {
  const made = shape("text", { x, y, "text-anchor": anchor });
  made.textContent = text;
  return made;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function shape(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([name, value]) => made.setAttribute(name, `${value}`));
  return made;
}
