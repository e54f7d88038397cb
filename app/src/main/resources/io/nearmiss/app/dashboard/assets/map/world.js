/** The scene, made ready to draw. */

import { Bounds } from "./camera.js";
import { prismOf } from "./prisms.js";
import { partsOf } from "./solids.js";

/** @import { Fixture, Kind, Point, Scene } from "../api.js" */
/** @import { Prism } from "./prisms.js" */
/** @import { Part } from "./solids.js" */

/**
 * @typedef {object} Solid
 * @property {string} name
 * @property {Part[]} parts
 * @property {Bounds} bounds
 * @property {Point} centre
 * @property {number} reach how far it extends from its centre
 * @typedef {Solid & {kind: Kind, site?: string, prism?: Prism}} Landmark A prism has no parts.
 * @typedef {Solid & {colour: string, breadth: number}} Look breadth is its least extent from above
 */

const CLASS_COLOURS = 6;

export class World {
  /** @param {Scene} scene */
  constructor(scene) {
    this.instance = scene.instance;
    this.aerial = scene.aerial;
    const names = [...new Set(scene.models.map((model) => model.className))];
    /** @type {(className: string) => string} */
    const colourOf = (className) => `class-${names.indexOf(className) % CLASS_COLOURS}`;
    this.classes = names.map((name) => ({ name, colour: colourOf(name) }));
    /** @type {Look[]} */
    this.models = scene.models.map(({ name, className, shape }) => {
      const solid = solidOf(name, partsOf(shape));
      const { low, high } = solid.bounds;
      const breadth = Math.min(high[0] - low[0], high[1] - low[1]);
      return { ...solid, breadth, colour: colourOf(className) };
    });
    this.obstacles = scene.obstacles.map(landmarkOf);
    this.zones = scene.zones.map(landmarkOf);
  }

  /** @param {string} site */
  sceneryOf(site) {
    /** @type {(landmark: Landmark) => boolean} */
    const isHere = (landmark) => (landmark.site ?? site) === site;
    return { obstacles: this.obstacles.filter(isHere), zones: this.zones.filter(isHere) };
  }

  /** @param {string} site */
  boundsOf(site) {
    const { obstacles, zones } = this.sceneryOf(site);
    const all = new Bounds();
    for (const { bounds } of [...obstacles, ...zones]) {
      all.add(bounds.low, 0);
      all.add(bounds.high, 0);
    }
    return all;
  }
}

/**
 * @param {Fixture} fixture
 * @returns {Landmark}
 */
function landmarkOf({ name, kind, site, shape }) {
  if (shape.type !== "prism") {
    return { ...solidOf(name, partsOf(shape)), kind, site };
  }
  const prism = prismOf(shape, kind === "OBSTACLE");
  const whole = new Bounds();
  for (const corner of prism.bounds.corners()) {
    whole.add(corner, 0);
    whole.add(
      corner.map((value, axis) => value + prism.rise[axis]),
      0,
    );
  }
  // A ceiling far above the traffic would leave "fit" mostly sky.
  const bounds = kind === "OBSTACLE" ? whole : prism.bounds;
  return {
    name,
    kind,
    site,
    prism,
    parts: [],
    bounds,
    centre: whole.centre(),
    reach: whole.reach(),
  };
}

/**
 * @param {string} name
 * @param {Part[]} parts
 * @returns {Solid}
 */
function solidOf(name, parts) {
  const bounds = new Bounds();
  parts.forEach(({ points, radius }) => points.forEach((point) => bounds.add(point, radius)));
  return { name, parts, bounds, centre: bounds.centre(), reach: Math.max(bounds.reach(), 0.01) };
}
