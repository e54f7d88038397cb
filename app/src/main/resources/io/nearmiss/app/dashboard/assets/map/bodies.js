/** Bodies, in as much detail as their size on the screen and their number allow. */

import { colour } from "./pen.js";
import { outlineOf, place } from "./solids.js";

/** @import { Placement, Point, Posed } from "../api.js" */
/** @import { Pen } from "./pen.js" */
/** @import { Look, World } from "./world.js" */

/** @typedef {Posed & {id: string, silent: boolean}} Body */

/** With more bodies than this in view, each is a dot. */
const MOST_DETAILED = 500;
/** A body narrower than this gets an arrowhead that can be seen, in place of its shape. */
const LEAST_SHAPE_PIXELS = 3;
const ARROW_PIXELS = 5;
const AIRBORNE_ARROW_PIXELS = 7;
const DASHES = { dashes: [3, 2], width: 1.5 };

/**
 * @template {Body} T
 * @param {Pen} pen
 * @param {World} world
 * @param {T[]} bodies
 * @returns {T[]} those in view
 */
export function drawBodies(pen, world, bodies) {
  const { camera } = pen;
  const seen = bodies.filter((body) =>
    camera.sees(body.placement, 2 * world.models[body.model].reach),
  );
  if (seen.length > MOST_DETAILED) {
    drawDots(pen, world, seen);
    return seen;
  }
  seen.sort((a, b) => camera.nearnessOf(a.placement) - camera.nearnessOf(b.placement));
  if (camera.isTilted()) {
    drawHeights(pen, seen);
  }
  for (const body of seen) {
    const look = world.models[body.model];
    if (look.breadth * camera.scale < LEAST_SHAPE_PIXELS) {
      traceArrow(
        pen,
        body.placement,
        body.placement,
        camera.isTilted() ? AIRBORNE_ARROW_PIXELS : ARROW_PIXELS,
      );
      paint(pen, look, body.silent);
    } else {
      drawShape(pen, look, body);
    }
  }
  return seen;
}

/**
 * @param {Pen} pen
 * @param {World} world
 * @param {Body} body
 */
export function drawHalo(pen, world, body) {
  const { centre, reach } = world.models[body.model];
  pen.context.beginPath();
  pen.circle(place(centre, body.placement), reach * pen.camera.scale + 6);
  pen.stroke("accent", { width: 2 });
}

/**
 * How far a pixel is outside a body as it is drawn; 0 inside it.
 *
 * @param {Pen} pen
 * @param {World} world
 * @param {Posed} body
 * @param {number} x
 * @param {number} y
 */
export function pixelsFrom({ camera }, world, { model, placement }, x, y) {
  const corners = world.models[model].bounds.corners().map((corner) => place(corner, placement));
  const hull = outlineOf(corners.map((corner) => [camera.xOf(corner) - x, camera.yOf(corner) - y]));
  const edges = hull.map(([x0, y0], index) => {
    const [x1, y1] = hull[(index + 1) % hull.length];
    const [dx, dy] = [x1 - x0, y1 - y0];
    const along = Math.min(1, Math.max(0, -(x0 * dx + y0 * dy) / (dx * dx + dy * dy || 1)));
    return {
      off: Math.hypot(x0 + along * dx, y0 + along * dy),
      side: Math.sign(x0 * y1 - y0 * x1),
    };
  });
  const inside = edges.every(({ side }) => side !== 0 && side === edges[0].side);
  return inside ? 0 : Math.min(...edges.map(({ off }) => off));
}

/**
 * The way that a body took, broken wherever it was absent.
 *
 * @param {Pen} pen
 * @param {World} world
 * @param {(Posed | undefined)[]} poses
 */
export function drawPath(pen, world, poses) {
  pen.context.beginPath();
  poses.forEach((pose, index) => {
    const before = poses[index - 1];
    if (pose && before) {
      pen.line(before.placement, pose.placement);
    }
  });
  const any = poses.find((pose) => pose);
  if (any) {
    pen.stroke(world.models[any.model].colour, { width: 1.5, opacity: 0.45 });
  }
}

/**
 * @param {Pen} pen
 * @param {World} world
 * @param {Body[]} bodies
 */
function drawDots({ camera, context }, world, bodies) {
  /** @type {Body[][]} */
  const byModel = world.models.map(() => []);
  bodies.forEach((body) => byModel[body.model].push(body));
  world.models.forEach((look, model) => {
    // Whole pixels need no smoothing, which is most of the cost of a small rectangle.
    const size = Math.max(2, Math.round(look.breadth * camera.scale));
    context.fillStyle = context.strokeStyle = colour(look.colour);
    context.lineWidth = 1;
    for (const { placement, silent } of byModel[model]) {
      const x = Math.round(camera.xOf(placement) - size / 2);
      const y = Math.round(camera.yOf(placement) - size / 2);
      if (silent) {
        context.strokeRect(x - 0.5, y - 0.5, size + 1, size + 1);
      } else {
        context.fillRect(x, y, size, size);
      }
    }
  });
}

/**
 * A line from each body down to its shadow, without which height and distance look alike.
 *
 * @param {Pen} pen
 * @param {Body[]} bodies
 */
function drawHeights(pen, bodies) {
  for (const { placement } of bodies) {
    const shadow = [placement[0], placement[1], 0];
    pen.context.beginPath();
    pen.line(placement, shadow);
    pen.stroke("muted", { opacity: 0.3 });
    pen.context.beginPath();
    pen.circle(shadow, 2);
    pen.fill("muted", 0.35);
  }
}

/**
 * @param {Pen} pen
 * @param {Look} look
 * @param {Body} body
 */
function drawShape(pen, look, { placement, silent }) {
  for (const { points, radius, top } of look.parts) {
    const placed = points.map((point) => place(point, placement));
    pen.outline(placed, radius);
    paint(pen, look, silent);
    if (top.length && !silent && pen.camera.isTilted()) {
      pen.outline(
        top.map((index) => placed[index]),
        0,
      );
      pen.fill("panel", 0.3);
    }
  }
  const pixels = Math.min(0.3 * look.breadth * pen.camera.scale, 9);
  if (pixels >= 2) {
    traceArrow(pen, place(look.centre, placement), placement, pixels);
    pen.fill(silent ? look.colour : "panel");
  }
}

/**
 * @param {Pen} pen
 * @param {Look} look
 * @param {boolean} silent
 */
function paint(pen, look, silent) {
  if (silent) {
    pen.stroke(look.colour, DASHES);
  } else {
    pen.fill(look.colour);
  }
}

/**
 * Begins an arrowhead that points along a body's x axis.
 *
 * @param {Pen} pen
 * @param {Point} at
 * @param {Placement} placement
 * @param {number} pixels
 */
function traceArrow({ camera, context }, at, placement, pixels) {
  const nose = place([1, 0, 0], placement);
  const heading = Math.atan2(
    camera.yOf(nose) - camera.yOf(placement),
    camera.xOf(nose) - camera.xOf(placement),
  );
  context.beginPath();
  for (const [angle, length] of [
    [0, 1],
    [2.4, 1],
    [Math.PI, 0.35],
    [-2.4, 1],
  ]) {
    context.lineTo(
      camera.xOf(at) + length * pixels * Math.cos(heading + angle),
      camera.yOf(at) + length * pixels * Math.sin(heading + angle),
    );
  }
  context.closePath();
}
