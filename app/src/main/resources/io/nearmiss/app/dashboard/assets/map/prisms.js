/** Prisms: floor plans, buildings and fences, whose outlines may be concave and have holes. */

import { Bounds } from "./camera.js";
import { place, placementOf } from "./solids.js";

/** @import { Point, Shape } from "../api.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Pen } from "./pen.js" */

/**
 * @typedef {{points: Point[], centre: Point, reach: number}} Ring
 * @typedef {object} Prism
 * @property {Ring[]} rings around its base; what an odd number of them enclose is inside
 * @property {Point} rise from its base to its top
 * @property {Bounds} bounds of its base
 */

/** A corner nearer than this to the one before adds nothing that can be seen. */
const LEAST_PIXELS = 0.7;
/** With more corners than this in view, walls would only hide the plan. */
const MOST_WALLS = 4000;

/**
 * @param {Shape} shape
 * @param {boolean} solid if not, what lies under the ground is left out
 * @returns {Prism}
 */
export function prismOf(shape, solid) {
  const { rings = [], bottom = 0, top = 0 } = shape;
  const placement = placementOf(shape);
  const base = solid ? bottom : Math.max(bottom, Math.min(top, -placement[2]));
  const bounds = new Bounds();
  return {
    rings: rings.map((xy) => {
      const own = new Bounds();
      const points = Array.from({ length: xy.length / 2 }, (_, corner) =>
        place([xy[2 * corner], xy[2 * corner + 1], base], placement),
      );
      points.forEach((point) => own.add(point, 0));
      bounds.add(own.low, 0);
      bounds.add(own.high, 0);
      return { points, centre: own.centre(), reach: own.reach() };
    }),
    rise: place([0, 0, top - base], [0, 0, 0, ...placement.slice(3)]),
    bounds,
  };
}

/** A prism as the camera sees it now. The projection is parallel, so its top is its base moved. */
export class PrismView {
  #context;
  /** @type {number[][][]} */
  #rings;
  #dx;
  #dy;

  /**
   * @param {Pen} pen
   * @param {Prism} prism
   */
  constructor({ camera, context }, { rings, rise }) {
    const raised = camera.target.map((value, axis) => value + rise[axis]);
    this.#context = context;
    this.#dx = camera.xOf(raised) - camera.width / 2;
    this.#dy = camera.yOf(raised) - camera.height / 2;
    const lean = Math.hypot(this.#dx, this.#dy) / camera.scale;
    this.#rings = rings
      .filter(({ centre, reach }) => camera.sees(centre, reach + lean))
      .map(({ points }) => project(camera, points));
  }

  /** Whether its top is apart from its base on the screen, with few enough walls to draw. */
  stands() {
    const corners = this.#rings.reduce((sum, ring) => sum + ring.length, 0);
    return Math.hypot(this.#dx, this.#dy) > 1 && corners <= MOST_WALLS;
  }

  /** Begins a path around its base, to be filled by the even-odd rule. */
  base() {
    this.#outline(0, 0);
  }

  top() {
    this.#outline(this.#dx, this.#dy);
  }

  /** Begins a path around every wall. All run the same way round, so overlaps fill only once. */
  walls() {
    const [context, dx, dy] = [this.#context, this.#dx, this.#dy];
    context.beginPath();
    for (const ring of this.#rings) {
      ring.forEach((corner, index) => {
        const next = ring[(index + 1) % ring.length];
        const forward = (next[0] - corner[0]) * dy > (next[1] - corner[1]) * dx;
        const [from, to] = forward ? [corner, next] : [next, corner];
        context.moveTo(from[0], from[1]);
        context.lineTo(to[0], to[1]);
        context.lineTo(to[0] + dx, to[1] + dy);
        context.lineTo(from[0] + dx, from[1] + dy);
        context.lineTo(from[0], from[1]);
      });
    }
  }

  /**
   * @param {number} dx
   * @param {number} dy
   */
  #outline(dx, dy) {
    const context = this.#context;
    context.beginPath();
    for (const ring of this.#rings) {
      // Chromium's closePath takes longer the longer the path is, so a ring returns by a line.
      const last = ring[ring.length - 1];
      context.moveTo(last[0] + dx, last[1] + dy);
      ring.forEach(([x, y]) => context.lineTo(x + dx, y + dy));
    }
  }
}

/**
 * @param {Camera} camera
 * @param {Point[]} points
 */
function project(camera, points) {
  const kept = [[camera.xOf(points[0]), camera.yOf(points[0])]];
  for (const point of points) {
    const [x, y] = [camera.xOf(point), camera.yOf(point)];
    const last = kept[kept.length - 1];
    if (Math.abs(x - last[0]) + Math.abs(y - last[1]) >= LEAST_PIXELS) {
      kept.push([x, y]);
    }
  }
  // What is smaller than a pixel, such as a post seen from afar, stays as a dot.
  return kept.length > 1 ? kept : [kept[0], [kept[0][0] + 1, kept[0][1]]];
}
