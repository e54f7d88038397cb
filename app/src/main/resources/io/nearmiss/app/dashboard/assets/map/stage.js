/** A view of a site that can be moved: scenery on one canvas, and whatever moves on another. */

import { Bounds, Camera } from "./camera.js";
import { listen } from "./gestures.js";
import { COLOUR_SCHEME, Pen } from "./pen.js";
import { drawScenery } from "./scenery.js";

/** @import { Point } from "../api.js" */
/** @import { World } from "./world.js" */

/**
 * @typedef {object} Hooks
 * @property {() => void} [prepare] before each drawing, while the camera may still be moved
 * @property {(x: number, y: number) => void} [onTap]
 * @property {() => Bounds} [extent] what "fit" shows, besides the points that are included
 * @property {() => void} [onLeave] the user has moved the view elsewhere
 */

const LEAST_FRAME_MILLIS = 30;
/** Room left around a body that strays out of the view, as a share of the view's breadth. */
const STRAY_ROOM = 0.02;
/** Scenery this many times the size of the fleet and its surroundings is not shown whole at first. */
const VAST = 4;
const SURROUNDINGS_METRES = 60;

export class Stage {
  #camera = new Camera();
  pen = new Pen(this.#camera);
  #backdrop = new Pen(this.#camera);
  #world;
  #scenery;
  #drawMoving;
  #hooks;
  #bounds = new Bounds();
  /** @type {Point[]} */
  #included = [];
  /** Whether the view still adapts to what there is to see, as it does until the user moves it. */
  #fitting = true;
  #moved = true;
  #scheduled = false;
  #nextFrameAt = 0;

  /**
   * @param {HTMLElement} surface
   * @param {World} world
   * @param {() => void} drawMoving
   * @param {Hooks} hooks
   */
  constructor(surface, world, drawMoving, hooks = {}) {
    this.#world = world;
    this.#scenery = world.sceneryOf("");
    this.#drawMoving = drawMoving;
    this.#hooks = hooks;
    surface.prepend(this.#backdrop.canvas, this.pen.canvas);
    listen(surface, this);
    COLOUR_SCHEME.addEventListener("change", () => this.#move());
    new ResizeObserver(() => {
      this.#camera.width = surface.clientWidth;
      this.#camera.height = surface.clientHeight;
      this.#move();
    }).observe(surface);
  }

  /**
   * @param {string} site
   * @param {boolean} tilted
   */
  showSite(site, tilted) {
    this.#scenery = this.#world.sceneryOf(site);
    this.#included = [];
    this.setTilted(tilted);
  }

  /** @param {boolean} tilted */
  setTilted(tilted) {
    this.#camera.setTilted(tilted);
    this.#move();
  }

  /**
   * Makes these bounds what "fit" shows, and shows them.
   *
   * @param {Bounds} bounds
   */
  frame(bounds) {
    this.#bounds = bounds;
    this.#fitting = true;
    this.#move();
  }

  /**
   * Widens what "fit" shows.
   *
   * @param {Point[]} points
   */
  include(points) {
    if (this.#fitting && points.length && !this.#included.length) {
      this.#closeInOn(points);
    }
    this.#included = points;
    const bounds = this.#bounds;
    const room = bounds.isEmpty() ? 1 : 1 + (bounds.high[0] - bounds.low[0]) * STRAY_ROOM;
    const strays = points.filter((point) => !bounds.holds(point));
    strays.forEach((point) => bounds.add(point, room));
    if (strays.length && this.#fitting) {
      this.#move();
    }
  }

  fit() {
    this.#hooks.onLeave?.();
    const extent = this.#hooks.extent?.();
    this.frame(extent ?? this.#bounds);
    this.include(this.#included);
  }

  /**
   * @param {Point} point
   * @param {number} leastScale pixels to the metre
   */
  lookAt(point, leastScale) {
    const camera = this.#camera;
    this.#fitting = false;
    if (leastScale > camera.scale || camera.target.some((value, axis) => value !== point[axis])) {
      camera.target = point.slice(0, 3);
      camera.scale = Math.max(camera.scale, leastScale);
      this.#move();
    }
  }

  /**
   * @param {number} dx
   * @param {number} dy
   */
  pan(dx, dy) {
    this.#hooks.onLeave?.();
    this.#fitting = false;
    this.#camera.pan(dx, dy);
    this.#move();
  }

  /**
   * @param {number} factor
   * @param {number} [x]
   * @param {number} [y]
   */
  zoom(factor, x, y) {
    this.#fitting = false;
    this.#camera.zoom(factor, x, y);
    this.#move();
  }

  /**
   * @param {number} yaw
   * @param {number} tilt
   */
  turn(yaw, tilt) {
    this.#camera.turn(yaw, tilt);
    this.#move();
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  tap(x, y) {
    this.#hooks.onTap?.(x, y);
  }

  /** Asks for another drawing of whatever moves. */
  invalidate() {
    if (!this.#scheduled) {
      this.#scheduled = true;
      requestAnimationFrame(() => this.#draw());
    }
  }

  /**
   * In a whole town, a few drones would be one dot.
   *
   * @param {Point[]} points
   */
  #closeInOn(points) {
    const around = new Bounds();
    points.forEach((point) => around.add(point, SURROUNDINGS_METRES));
    if (!this.#bounds.isEmpty() && this.#bounds.reach() > VAST * around.reach()) {
      this.frame(around);
    }
  }

  #move() {
    this.#moved = true;
    this.invalidate();
  }

  #draw() {
    const began = performance.now();
    this.#scheduled = false;
    if (began < this.#nextFrameAt) {
      this.invalidate();
      return;
    }
    this.#hooks.prepare?.();
    if (this.#moved) {
      this.#moved = false;
      if (this.#fitting) {
        this.#camera.fit(this.#bounds);
      }
      this.#backdrop.clear();
      drawScenery(this.#backdrop, this.#scenery);
    }
    this.pen.clear();
    this.#drawMoving();
    // On a slow machine, drawing leaves at least half of the time to the alerts and the user.
    this.#nextFrameAt = began + Math.max(LEAST_FRAME_MILLIS, 2 * (performance.now() - began));
  }
}
