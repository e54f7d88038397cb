/** A canvas that is drawn on in the site's coordinates. */

import { outlineOf } from "./solids.js";

/** @import { Point } from "../api.js" */
/** @import { Camera } from "./camera.js" */

/** @type {Map<string, string>} */
const colours = new Map();
export const COLOUR_SCHEME = matchMedia("(prefers-color-scheme: dark)");
COLOUR_SCHEME.addEventListener("change", () => colours.clear());

/** @param {string} name of a colour in base.css */
export function colour(name) {
  if (!colours.has(name)) {
    colours.set(name, getComputedStyle(document.body).getPropertyValue(`--${name}`));
  }
  return colours.get(name) ?? "";
}

export class Pen {
  canvas = document.createElement("canvas");
  context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));

  /** @param {Camera} camera */
  constructor(camera) {
    this.camera = camera;
  }

  clear() {
    const { canvas, context, camera } = this;
    const width = Math.round(camera.width * devicePixelRatio);
    const height = Math.round(camera.height * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height) {
      canvas.width = width;
      canvas.height = height;
    }
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.clearRect(0, 0, camera.width, camera.height);
    context.font = "500 12px Inter, system-ui, sans-serif";
    context.textBaseline = "middle";
    context.lineJoin = "round";
  }

  /**
   * Begins a path around the hull of some points, a radius away from it.
   *
   * @param {Point[]} points
   * @param {number} radius metres
   */
  outline(points, radius) {
    const { context, camera } = this;
    const hull = outlineOf(points.map((point) => [camera.xOf(point), camera.yOf(point)]));
    const pixels = radius * camera.scale;
    const [first, last] = [hull[0], hull[hull.length - 1]];
    context.beginPath();
    if (pixels === 0) {
      hull.forEach((corner) => context.lineTo(corner[0], corner[1]));
    } else if (hull.length < 3 && Math.hypot(last[0] - first[0], last[1] - first[1]) < 0.1) {
      context.arc(first[0], first[1], pixels, 0, 2 * Math.PI);
    } else {
      hull.forEach((corner, index) => {
        const before = hull[(index + hull.length - 1) % hull.length];
        const after = hull[(index + 1) % hull.length];
        context.arc(corner[0], corner[1], pixels, outward(before, corner), outward(corner, after));
      });
    }
    context.closePath();
  }

  /**
   * Adds a line to the path.
   *
   * @param {Point} from
   * @param {Point} to
   */
  line(from, to) {
    this.context.moveTo(this.camera.xOf(from), this.camera.yOf(from));
    this.context.lineTo(this.camera.xOf(to), this.camera.yOf(to));
  }

  /**
   * Adds a circle to the path.
   *
   * @param {Point} centre
   * @param {number} pixels
   */
  circle(centre, pixels) {
    const x = this.camera.xOf(centre);
    const y = this.camera.yOf(centre);
    this.context.moveTo(x + pixels, y);
    this.context.arc(x, y, pixels, 0, 2 * Math.PI);
  }

  /**
   * @param {string} name
   * @param {CanvasFillRule} rule
   */
  fill(name, opacity = 1, rule = "nonzero") {
    this.context.globalAlpha = opacity;
    this.context.fillStyle = colour(name);
    this.context.fill(rule);
    this.context.globalAlpha = 1;
  }

  /**
   * @param {string} name
   * @param {{width?: number, opacity?: number, dashes?: number[]}} style
   */
  stroke(name, { width = 1, opacity = 1, dashes } = {}) {
    const { context } = this;
    context.globalAlpha = opacity;
    context.strokeStyle = colour(name);
    context.lineWidth = width;
    if (dashes) {
      context.setLineDash(dashes);
    }
    context.stroke();
    if (dashes) {
      context.setLineDash([]);
    }
    context.globalAlpha = 1;
  }

  /**
   * @param {string} text
   * @param {number} x
   * @param {number} y
   * @param {string} name of the colour
   */
  write(text, x, y, name) {
    this.context.fillStyle = colour(name);
    this.context.fillText(text, x, y);
  }
}

/**
 * The direction in which an edge of a hull faces.
 *
 * @param {number[]} from
 * @param {number[]} to
 */
function outward(from, to) {
  return Math.atan2(from[0] - to[0], to[1] - from[1]);
}
