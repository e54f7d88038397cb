/** A parallel projection, in which equal distances look equal anywhere on the screen. */

/** @import { Point } from "../api.js" */

const LEAST_SCALE = 1e-4;
const GREATEST_SCALE = 1000;
const GREATEST_TILT = 1.45;
const LEAST_TILT = 0.1;
const FIT_MARGIN_PIXELS = 20;
const LEAST_FIT_METRES = 4;

export class Bounds {
  low = [Infinity, Infinity, Infinity];
  high = [-Infinity, -Infinity, -Infinity];

  isEmpty() {
    return this.low[0] > this.high[0];
  }

  /**
   * @param {Point} point
   * @param {number} padding
   */
  add(point, padding) {
    for (let axis = 0; axis < 3; axis++) {
      this.low[axis] = Math.min(this.low[axis], point[axis] - padding);
      this.high[axis] = Math.max(this.high[axis], point[axis] + padding);
    }
  }

  /** @param {Point} point */
  holds(point) {
    return this.low.every((low, axis) => point[axis] >= low && point[axis] <= this.high[axis]);
  }

  centre() {
    return this.low.map((low, axis) => (low + this.high[axis]) / 2);
  }

  /** How far its corners are from its centre. */
  reach() {
    return Math.hypot(...this.low.map((low, axis) => this.high[axis] - low)) / 2;
  }

  corners() {
    return Array.from({ length: 8 }, (_, corner) =>
      this.low.map((low, axis) => ((corner >> axis) & 1 ? this.high[axis] : low)),
    );
  }
}

export class Camera {
  /** The point in the middle of the screen. */
  target = [0, 0, 0];
  /** Pixels to the metre. */
  scale = 20;
  width = 0;
  height = 0;
  #yaw = 0;
  #tilt = 0;
  #cosYaw = 1;
  #sinYaw = 0;
  #cosTilt = 1;
  #sinTilt = 0;

  isTilted() {
    return this.#tilt > 0;
  }

  /** @param {boolean} tilted */
  setTilted(tilted) {
    this.#aim(tilted ? -0.35 : 0, tilted ? 1 : 0);
  }

  /**
   * @param {number} yaw radians
   * @param {number} tilt radians
   */
  turn(yaw, tilt) {
    if (this.isTilted()) {
      this.#aim(this.#yaw + yaw, Math.min(GREATEST_TILT, Math.max(LEAST_TILT, this.#tilt + tilt)));
    }
  }

  /** @param {Point} point */
  xOf(point) {
    const across =
      (point[0] - this.target[0]) * this.#cosYaw + (point[1] - this.target[1]) * this.#sinYaw;
    return this.width / 2 + across * this.scale;
  }

  /** @param {Point} point */
  yOf(point) {
    const up = this.#ahead(point) * this.#cosTilt + (point[2] - this.target[2]) * this.#sinTilt;
    return this.height / 2 - up * this.scale;
  }

  /**
   * Greater for what is nearer to the viewer.
   *
   * @param {Point} point
   */
  nearnessOf(point) {
    return point[2] * this.#cosTilt - this.#ahead(point) * this.#sinTilt;
  }

  /**
   * @param {Point} point
   * @param {number} reach metres
   */
  sees(point, reach) {
    const pixels = reach * this.scale + 8;
    return (
      Math.abs(this.xOf(point) - this.width / 2) < this.width / 2 + pixels &&
      Math.abs(this.yOf(point) - this.height / 2) < this.height / 2 + pixels
    );
  }

  /**
   * The point at a given height that lies under a pixel.
   *
   * @param {number} x
   * @param {number} y
   * @param {number} z
   */
  pointAt(x, y, z) {
    const across = (x - this.width / 2) / this.scale;
    const up = (this.height / 2 - y) / this.scale;
    const ahead = (up - (z - this.target[2]) * this.#sinTilt) / this.#cosTilt;
    return [
      this.target[0] + across * this.#cosYaw - ahead * this.#sinYaw,
      this.target[1] + across * this.#sinYaw + ahead * this.#cosYaw,
      z,
    ];
  }

  /**
   * Moves the picture by so many pixels.
   *
   * @param {number} dx
   * @param {number} dy
   */
  pan(dx, dy) {
    this.target = this.pointAt(this.width / 2 - dx, this.height / 2 - dy, this.target[2]);
  }

  /**
   * Magnifies the picture about a pixel.
   *
   * @param {number} factor
   */
  zoom(factor, x = this.width / 2, y = this.height / 2) {
    this.pan(this.width / 2 - x, this.height / 2 - y);
    this.scale = Math.min(GREATEST_SCALE, Math.max(LEAST_SCALE, this.scale * factor));
    this.pan(x - this.width / 2, y - this.height / 2);
  }

  /** @param {Bounds} bounds */
  fit(bounds) {
    if (bounds.isEmpty()) {
      return;
    }
    this.target = bounds.centre();
    this.scale = 1;
    const corners = bounds.corners();
    /** @type {(pixels: number, offsets: number[]) => number} */
    const scaleFor = (pixels, offsets) =>
      Math.max(1, pixels - 2 * FIT_MARGIN_PIXELS) /
      Math.max(LEAST_FIT_METRES, Math.max(...offsets) - Math.min(...offsets));
    const xs = corners.map((corner) => this.xOf(corner));
    const ys = corners.map((corner) => this.yOf(corner));
    this.zoom(Math.min(scaleFor(this.width, xs), scaleFor(this.height, ys)));
  }

  /** @param {Point} point */
  #ahead(point) {
    return (point[1] - this.target[1]) * this.#cosYaw - (point[0] - this.target[0]) * this.#sinYaw;
  }

  /**
   * @param {number} yaw
   * @param {number} tilt
   */
  #aim(yaw, tilt) {
    this.#yaw = yaw;
    this.#tilt = tilt;
    this.#cosYaw = Math.cos(yaw);
    this.#sinYaw = Math.sin(yaw);
    this.#cosTilt = Math.cos(tilt);
    this.#sinTilt = Math.sin(tilt);
  }
}
