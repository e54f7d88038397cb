/**
 * Shapes made ready to draw. Every convex part is some points and a radius around their hull, so
 * one routine outlines them all, from any angle.
 */

/** @import { Placement, Point, Shape } from "../api.js" */

/**
 * @typedef {object} Part
 * @property {Point[]} points
 * @property {number} radius
 * @property {number[]} top the indices of the points of a flat top, if there is one
 */

const CYLINDER_SIDES = 20;

/**
 * @param {Shape} shape
 * @returns {Part[]} from the lowest to the highest, which is the order to paint them in
 */
export function partsOf(shape) {
  const placement = placementOf(shape);
  const radius = shape.type === "cylinder" ? 0 : (shape.radius ?? 0);
  const parts = shape.parts?.flatMap(partsOf) ?? [{ points: cornersOf(shape), radius, top: [] }];
  return placeParts(parts, placement).sort((a, b) => heightOf(a.points) - heightOf(b.points));
}

/**
 * @param {Shape} shape
 * @returns {Placement}
 */
export function placementOf({ position = [0, 0, 0], orientation = [0, 0, 0, 1] }) {
  return [...position, ...orientation];
}

/**
 * @param {Part[]} parts
 * @param {Placement} placement
 * @returns {Part[]}
 */
function placeParts(parts, placement) {
  return parts.map((part) => {
    const points = part.points.map((point) => place(point, placement));
    const height = heightOf(points);
    const top = [...points.keys()].filter((index) => points[index][2] > height - 1e-3);
    return { points, radius: part.radius, top: top.length > 2 ? top : [] };
  });
}

/**
 * @param {Point} point
 * @param {Placement} placement whose quaternion need not be of unit length
 * @returns {Point}
 */
export function place(point, placement) {
  const x = point[0];
  const y = point[1];
  const z = point[2];
  const qx = placement[3];
  const qy = placement[4];
  const qz = placement[5];
  const qw = placement[6];
  const twice = 2 / (qx * qx + qy * qy + qz * qz + qw * qw);
  const tx = twice * (qy * z - qz * y);
  const ty = twice * (qz * x - qx * z);
  const tz = twice * (qx * y - qy * x);
  return [
    placement[0] + x + qw * tx + qy * tz - qz * ty,
    placement[1] + y + qw * ty + qz * tx - qx * tz,
    placement[2] + z + qw * tz + qx * ty - qy * tx,
  ];
}

/**
 * The convex hull of points on the screen, by Andrew's monotone chain.
 *
 * @param {number[][]} points reordered
 */
export function outlineOf(points) {
  if (points.length < 3) {
    return points;
  }
  points.sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  return [...chain(points), ...chain(points.reverse())];
}

/** @param {number[][]} sorted */
function chain(sorted) {
  /** @type {number[][]} */
  const kept = [];
  for (const next of sorted) {
    while (kept.length > 1) {
      const a = kept[kept.length - 2];
      const b = kept[kept.length - 1];
      if ((b[0] - a[0]) * (next[1] - a[1]) > (b[1] - a[1]) * (next[0] - a[0])) {
        break;
      }
      kept.pop();
    }
    kept.push(next);
  }
  kept.pop();
  return kept;
}

/** @param {Point[]} points */
function heightOf(points) {
  return points.reduce((height, point) => Math.max(height, point[2]), -Infinity);
}

/**
 * @param {Shape} shape
 * @returns {Point[]}
 */
function cornersOf({ type, size = [], radius = 0, length = 0, from = [], to = [], points = [] }) {
  switch (type) {
    case "box":
      return Array.from({ length: 8 }, (_, corner) =>
        size.map((side, axis) => ((corner >> axis) & 1 ? side : -side) / 2),
      );
    case "cylinder":
      return Array.from({ length: 2 * CYLINDER_SIDES }, (_, index) => {
        const angle = (2 * Math.PI * index) / CYLINDER_SIDES;
        const z = index < CYLINDER_SIDES ? -length / 2 : length / 2;
        return [radius * Math.cos(angle), radius * Math.sin(angle), z];
      });
    case "capsule":
      return [from, to];
    case "hull":
      return points;
    default:
      return [[0, 0, 0]];
  }
}
