/** What is written over the map: open encounters, and names. */

import { fixed, metres } from "../format.js";
import { place } from "./solids.js";

/** @import { Alert, Foresight, Outcome, Point } from "../api.js" */
/** @import { Body } from "./bodies.js" */
/** @import { Pen } from "./pen.js" */
/** @import { World } from "./world.js" */

/** @typedef {Alert & {chosen?: boolean}} Sign */
/** @typedef {{left: number, top: number, width: number, height: number}} Box */

const LABEL_HEIGHT = 20;
const LONGEST_NAME = 24;
/** Serial numbers differ at the end, so more of the end is kept. */
const KEPT_START = 8;
const NAME_GAPS = [1, 10, 20];
/** With more encounters than this in view, only contacts and the chosen one are labelled. */
const MOST_LABELS = 24;
const RING_PIXELS = 17;
const PIN_PIXELS = 10;
const LEAST_GAP_PIXELS = 5;
// prettier-ignore
const CORNERS = {
  warning: [[0, -5], [5, 0], [0, 5], [-5, 0]],
  "near-miss": [[0, -5], [5, 4], [-5, 4]],
  breach: [[-4, -4], [4, -4], [4, 4], [-4, 4]],
};

/** Places labels so that they cover neither each other nor what they speak of. */
export class Labels {
  #pen;
  /** @type {Box[]} */
  #taken = [];

  /** @param {Pen} pen */
  constructor(pen) {
    this.#pen = pen;
  }

  /**
   * @param {Body[]} bodies the first come are the first served
   * @param {World} world
   */
  name(bodies, world) {
    const pen = this.#pen;
    const outlines = bodies.map((body) => boxAround(pen, world, body));
    this.#taken.push(...outlines);
    const names = bodies.map(({ id }) => shortened(id));
    bodies.forEach(({ id }, index) => {
      const unique = names.indexOf(names[index]) === names.lastIndexOf(names[index]);
      const text = unique ? names[index] : id;
      const width = pen.context.measureText(text).width + 8;
      const box = this.#claim(NAME_GAPS.flatMap((gap) => around(outlines[index], width, gap)));
      if (box) {
        this.#plate(box, "panel", 0.85);
        pen.write(text, box.left + 4, box.top + LABEL_HEIGHT / 2, "ink");
      }
    });
  }

  /**
   * @param {Sign} sign
   * @param {number} radius of its ring, in pixels
   */
  distance(sign, radius) {
    const pen = this.#pen;
    const text = captionOf(sign, pen.camera.isTilted());
    const middle = middleOf(sign);
    const [left, top] = [pen.camera.xOf(middle) - radius, pen.camera.yOf(middle) - radius];
    const ring = { left, top, width: 2 * radius, height: 2 * radius };
    const [below, right, toLeft, above] = around(ring, pen.context.measureText(text).width + 27, 3);
    const box = this.#claim([above, below, right, toLeft]);
    this.#taken.push(ring);
    if (box) {
      const y = box.top + LABEL_HEIGHT / 2;
      this.#plate(box, sign.outcome, 1);
      drawMark(pen, box.left + 11, y, sign.outcome, "on-signal");
      pen.write(text, box.left + 21, y + 0.5, "on-signal");
    }
  }

  /**
   * Takes the first of the places that is free and wholly in view.
   *
   * @param {Box[]} places
   */
  #claim(places) {
    const { width, height } = this.#pen.camera;
    const box = places.find(
      (box) =>
        Math.min(box.left, box.top, width - box.left - box.width, height - box.top - box.height) >=
          0 && this.#taken.every((other) => areApart(box, other)),
    );
    if (box) {
      this.#taken.push(box);
    }
    return box;
  }

  /**
   * @param {Box} box
   * @param {string} ink
   * @param {number} opacity
   */
  #plate({ left, top, width, height }, ink, opacity) {
    this.#pen.context.beginPath();
    this.#pen.context.roundRect(left, top + 1, width, height - 2, 4);
    this.#pen.fill(ink, opacity);
  }
}

/** @param {string} id */
function shortened(id) {
  const letters = [...id];
  return letters.length > LONGEST_NAME
    ? [...letters.slice(0, KEPT_START), "…", ...letters.slice(KEPT_START + 1 - LONGEST_NAME)].join(
        "",
      )
    : id;
}

/**
 * @param {Sign} sign
 * @param {boolean} tilted in which case the vertical part of the gap is given too
 */
function captionOf({ outcome, distance, pointA, pointB, foresight }, tilted) {
  const gap = metres(distance);
  switch (outcome) {
    case "warning":
      return foresight?.countdown ? `in ${fixed(foresight.countdown, 1)} s` : "Warning";
    case "breach":
      return `${distance > 0 ? "Breached, now" : "Breach"} ${gap}`;
    case "collision":
      return `${distance > 0 ? "Collided, now" : "Collision"} ${gap}`;
    default:
      return tilted ? `${gap}, ↕ ${metres(Math.abs(pointA[2] - pointB[2]))}` : gap;
  }
}

/**
 * Places for a label: below, right of, left of and above a box.
 *
 * @param {Box} box
 * @param {number} width
 * @param {number} gap
 * @returns {Box[]}
 */
function around(box, width, gap) {
  const left = box.left + (box.width - width) / 2;
  const top = box.top + (box.height - LABEL_HEIGHT) / 2;
  return [
    { left, top: box.top + box.height + gap },
    { left: box.left + box.width + gap, top },
    { left: box.left - gap - width, top },
    { left, top: box.top - gap - LABEL_HEIGHT },
  ].map((corner) => ({ ...corner, width, height: LABEL_HEIGHT }));
}

/**
 * @param {Pen} pen
 * @param {World} world
 * @param {Body} body
 * @returns {Box}
 */
function boxAround({ camera }, world, { model, placement }) {
  const corners = world.models[model].bounds.corners().map((corner) => place(corner, placement));
  const xs = corners.map((corner) => camera.xOf(corner));
  const ys = corners.map((corner) => camera.yOf(corner));
  const [left, top] = [Math.min(...xs) - 2, Math.min(...ys) - 2];
  return { left, top, width: Math.max(...xs) + 2 - left, height: Math.max(...ys) + 2 - top };
}

/**
 * @param {Box} a
 * @param {Box} b
 */
function areApart(a, b) {
  return (
    a.left >= b.left + b.width ||
    b.left >= a.left + a.width ||
    a.top >= b.top + b.height ||
    b.top >= a.top + a.height
  );
}

/**
 * Draws each open encounter: a ring, dashed for a near miss and heavy for a contact, the line
 * between the closest points, and the distance. A warning has its ring at the place foreseen, the
 * pair's paths, and a countdown.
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
  const rankOf = (sign) => (sign.chosen ? 2 : 0) + (isContact(sign) ? 1 : 0);
  seen.sort((a, b) => rankOf(b) - rankOf(a));
  const labelled = crowded ? seen.filter(rankOf).slice(0, MOST_LABELS) : seen;
  for (const sign of seen.slice(labelled.length)) {
    const middle = middleOf(sign);
    if (!sign.foresight && Math.abs(sign.distance) * camera.scale > LEAST_GAP_PIXELS) {
      drawGap(pen, sign);
    }
    drawMark(pen, camera.xOf(middle), camera.yOf(middle), sign.outcome, sign.outcome);
  }
  for (const sign of labelled) {
    context.beginPath();
    pen.circle(middleOf(sign), ringOf(pen, sign));
    pen.fill(sign.outcome, sign.chosen ? 0.25 : 0.1);
    pen.stroke(sign.outcome, isContact(sign) ? { width: 3 } : { width: 1.5, dashes: [4, 3] });
    if (sign.foresight) {
      drawForesight(pen, sign.foresight);
    } else {
      drawGap(pen, sign);
    }
  }
  labelled.forEach((sign) => labels.distance(sign, ringOf(pen, sign)));
  return seen;
}

/**
 * How far a pixel is outside a sign's ring; negative inside it.
 *
 * @param {Pen} pen
 * @param {Sign} sign
 * @param {number} x
 * @param {number} y
 */
export function pixelsFromRing(pen, sign, x, y) {
  const middle = middleOf(sign);
  return Math.hypot(pen.camera.xOf(middle) - x, pen.camera.yOf(middle) - y) - ringOf(pen, sign);
}

/**
 * @param {Pen} pen
 * @param {Sign} sign
 */
function ringOf({ camera }, { distance, foresight }) {
  return foresight ? PIN_PIXELS : Math.max(RING_PIXELS, (distance * camera.scale) / 2 + 8);
}

/**
 * @param {Pen} pen
 * @param {Foresight} foresight
 */
function drawForesight(pen, { place: foreseen, paths }) {
  pen.context.beginPath();
  paths.forEach(([from, to]) => pen.line(from, to));
  pen.stroke("warning", { width: 2, dashes: [6, 4] });
  drawMark(pen, pen.camera.xOf(foreseen), pen.camera.yOf(foreseen), "warning", "warning");
}

/**
 * Marks where an encounter was.
 *
 * @param {Pen} pen
 * @param {number[]} point
 * @param {Outcome} outcome
 */
export function drawPin(pen, point, outcome) {
  pen.context.beginPath();
  pen.circle(point, PIN_PIXELS);
  pen.fill("panel", 0.85);
  pen.stroke("accent", { width: 2 });
  drawMark(pen, pen.camera.xOf(point), pen.camera.yOf(point), outcome, outcome);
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
  pen.stroke(sign.outcome, { width: 2 });
}

/**
 * A cross for a collision, a square for a breach, a triangle for a near miss and a diamond for a
 * warning, as in the feed.
 *
 * @param {Pen} pen
 * @param {number} x
 * @param {number} y
 * @param {Outcome} outcome
 * @param {string} ink
 */
function drawMark(pen, x, y, outcome, ink) {
  const { context } = pen;
  context.beginPath();
  if (outcome === "collision") {
    for (const side of [-4, 4]) {
      context.moveTo(x - 4, y + side);
      context.lineTo(x + 4, y - side);
    }
    pen.stroke(ink, { width: 2 });
  } else {
    CORNERS[outcome].forEach(([dx, dy]) => context.lineTo(x + dx, y + dy));
    pen.fill(ink);
  }
}

/**
 * @param {Sign} sign
 * @returns {Point}
 */
function middleOf({ pointA, pointB, foresight }) {
  return foresight?.place ?? pointA.map((value, axis) => (value + pointB[axis]) / 2);
}

/** @param {Sign} sign */
function isContact({ outcome }) {
  return outcome === "collision" || outcome === "breach";
}
