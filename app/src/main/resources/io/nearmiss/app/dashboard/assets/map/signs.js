/** What is written over the map: open encounters, and names. */

import { metres } from "../format.js";

/** @import { Gap } from "../api.js" */
/** @import { Body } from "./bodies.js" */
/** @import { Pen } from "./pen.js" */
/** @import { World } from "./world.js" */

/** @typedef {Gap & {colliding: boolean, chosen?: boolean}} Sign */

const LABEL_HEIGHT = 20;
const LONGEST_NAME = 32;
/** With more encounters than this in view, only collisions and the chosen one are labelled. */
const MOST_LABELS = 24;
const RING_PIXELS = 17;
const LEAST_GAP_PIXELS = 5;

/** Places labels so that none covers another; the first come are the first served. */
export class Labels {
  #pen;
  /** @type {{left: number, top: number, width: number}[]} */
  #taken = [];

  /** @param {Pen} pen */
  constructor(pen) {
    this.#pen = pen;
  }

  /**
   * @param {Body} body
   * @param {World} world
   */
  name({ id, placement, model }, world) {
    const pen = this.#pen;
    const text = id.length > LONGEST_NAME ? `${id.slice(0, LONGEST_NAME)}…` : id;
    const width = pen.context.measureText(text).width + 8;
    const clear = Math.max(RING_PIXELS - 6, world.models[model].breadth * pen.camera.scale * 0.8);
    const box = this.#claim(placement, width, clear, false);
    if (box) {
      this.#plate(box, "panel", 0.85);
      pen.write(text, box.left + 4, box.top + LABEL_HEIGHT / 2, "ink");
    }
  }

  /**
   * @param {Sign} sign
   * @param {number} clear pixels to keep free around it
   */
  distance(sign, clear) {
    const pen = this.#pen;
    const text = sign.colliding ? `Collision ${metres(sign.distance)}` : metres(sign.distance);
    const box = this.#claim(middleOf(sign), pen.context.measureText(text).width + 27, clear, true);
    if (box) {
      const y = box.top + LABEL_HEIGHT / 2;
      this.#plate(box, inkOf(sign), 1);
      drawMark(pen, box.left + 11, y, sign.colliding, "on-signal");
      pen.write(text, box.left + 21, y + 0.5, "on-signal");
    }
  }

  /**
   * @param {number[]} point
   * @param {number} width
   * @param {number} clear
   * @param {boolean} preferAbove
   */
  #claim(point, width, clear, preferAbove) {
    const { camera } = this.#pen;
    if (!camera.sees(point, 0)) {
      return undefined;
    }
    const [x, y] = [camera.xOf(point), camera.yOf(point)];
    const centred = Math.max(2, Math.min(x - width / 2, camera.width - width - 2));
    const above = { left: centred, top: y - clear - LABEL_HEIGHT, width };
    const below = { left: centred, top: y + clear, width };
    const right = { left: x + clear, top: y - LABEL_HEIGHT / 2, width };
    const left = { ...right, left: x - clear - width };
    const box = (preferAbove ? [above, below] : [below, right, left, above]).find(
      (place) =>
        place.top >= 0 &&
        place.top + LABEL_HEIGHT <= camera.height &&
        this.#taken.every(
          (other) =>
            Math.abs(other.top - place.top) >= LABEL_HEIGHT ||
            other.left >= place.left + width ||
            place.left >= other.left + other.width,
        ),
    );
    if (box) {
      this.#taken.push(box);
    }
    return box;
  }

  /**
   * @param {{left: number, top: number, width: number}} box
   * @param {string} ink
   * @param {number} opacity
   */
  #plate({ left, top, width }, ink, opacity) {
    this.#pen.context.beginPath();
    this.#pen.context.roundRect(left, top + 1, width, LABEL_HEIGHT - 2, 4);
    this.#pen.fill(ink, opacity);
  }
}

/**
 * Draws each open encounter: a ring, dashed for a near miss and heavy for a collision, the line
 * between the closest points, and the distance.
 *
 * @template {Sign} T
 * @param {Pen} pen
 * @param {Labels} labels
 * @param {T[]} signs
 * @returns {T[]} those in view
 */
export function drawLinks(pen, labels, signs) {
  const { camera, context } = pen;
  const seen = signs.filter((sign) => camera.sees(middleOf(sign), Math.abs(sign.distance)));
  const crowded = seen.length > MOST_LABELS;
  /** @type {(sign: Sign) => number} */
  const rankOf = (sign) => (sign.chosen ? 2 : 0) + (sign.colliding ? 1 : 0);
  /** @type {(sign: Sign) => number} */
  const ringOf = (sign) => Math.max(RING_PIXELS, (sign.distance * camera.scale) / 2 + 8);
  seen.sort((a, b) => rankOf(b) - rankOf(a));
  const labelled = crowded ? seen.filter(rankOf).slice(0, MOST_LABELS) : seen;
  for (const sign of seen.slice(labelled.length)) {
    const middle = middleOf(sign);
    if (Math.abs(sign.distance) * camera.scale > LEAST_GAP_PIXELS) {
      drawGap(pen, sign);
    }
    drawMark(pen, camera.xOf(middle), camera.yOf(middle), sign.colliding, inkOf(sign));
  }
  for (const sign of labelled) {
    context.beginPath();
    pen.circle(middleOf(sign), ringOf(sign));
    pen.fill(inkOf(sign), sign.chosen ? 0.25 : 0.1);
    pen.stroke(inkOf(sign), sign.colliding ? { width: 3 } : { width: 1.5, dashes: [4, 3] });
    drawGap(pen, sign);
  }
  labelled.forEach((sign) => labels.distance(sign, ringOf(sign) + 2));
  return seen;
}

/**
 * @param {Pen} pen
 * @param {Sign} sign
 */
function drawGap(pen, sign) {
  pen.context.beginPath();
  pen.line(sign.pointA, sign.pointB);
  pen.circle(sign.pointA, 1.2);
  pen.circle(sign.pointB, 1.2);
  pen.stroke(inkOf(sign), { width: 2 });
}

/**
 * A cross for a collision, a triangle for a near miss.
 *
 * @param {Pen} pen
 * @param {number} x
 * @param {number} y
 * @param {boolean} colliding
 * @param {string} ink
 */
function drawMark(pen, x, y, colliding, ink) {
  const { context } = pen;
  context.beginPath();
  if (colliding) {
    for (const side of [-4, 4]) {
      context.moveTo(x - 4, y + side);
      context.lineTo(x + 4, y - side);
    }
    pen.stroke(ink, { width: 2 });
  } else {
    context.moveTo(x, y - 5);
    context.lineTo(x + 5, y + 4);
    context.lineTo(x - 5, y + 4);
    pen.fill(ink);
  }
}

/** @param {Sign} sign */
function middleOf({ pointA, pointB }) {
  return pointA.map((value, axis) => (value + pointB[axis]) / 2);
}

/** @param {Sign} sign */
function inkOf(sign) {
  return sign.colliding ? "collision" : "near-miss";
}
