/** What stands still: the ground's grid, zones, obstacles and the scale bar. */

import { roundStep } from "../format.js";
import { Bounds } from "./camera.js";
import { colour } from "./pen.js";
import { PrismView } from "./prisms.js";

/** @import { Kind } from "../api.js" */
/** @import { Pen } from "./pen.js" */
/** @import { Landmark } from "./world.js" */

const GRID_PIXELS = 48;
const MOST_DETAILED = 600;
const MOST_NAMED = 24;
const MOST_NAMED_RINGS = 8;
/** @type {Record<string, {width?: number, opacity: number, dashes?: number[]}>} */
const LINES = {
  ZONE: { opacity: 0.7, dashes: [2, 3] },
  AREA: { opacity: 0.7 },
  FENCE: { width: 1.5, opacity: 0.8, dashes: [8, 4] },
};

/**
 * @param {Pen} pen
 * @param {{obstacles: Landmark[], zones: Landmark[]}} scenery
 */
export function drawScenery(pen, { obstacles, zones }) {
  const { camera } = pen;
  /** @type {(landmark: Landmark) => boolean} */
  const isSeen = ({ centre, reach }) => camera.sees(centre, reach);
  const step = roundStep(GRID_PIXELS / camera.scale);
  drawGrid(pen, step);
  const regions = [...zones, ...obstacles].filter(
    (each) => each.kind === "FENCE" || (each.kind !== "OBSTACLE" && isSeen(each)),
  );
  regions.forEach((region) => drawRegion(pen, region));
  const seen = obstacles.filter((each) => each.kind === "OBSTACLE" && isSeen(each));
  if (seen.length > MOST_DETAILED) {
    seen.forEach((obstacle) => drawPlainly(pen, obstacle));
  } else {
    seen.sort((a, b) => camera.nearnessOf(a.centre) - camera.nearnessOf(b.centre));
    seen.forEach((obstacle) => drawObstacle(pen, obstacle));
  }
  if (seen.length <= MOST_NAMED) {
    seen.forEach((obstacle) => writeName(pen, obstacle));
  }
  regions.forEach((region) => writeName(pen, region));
  drawScaleBar(pen, step);
}

/**
 * @param {Pen} pen
 * @param {number} step metres
 */
function drawGrid(pen, step) {
  const { camera, context } = pen;
  const ground = new Bounds();
  for (const x of [0, camera.width]) {
    ground.add(camera.pointAt(x, 0, 0), 0);
    ground.add(camera.pointAt(x, camera.height, 0), 0);
  }
  const { low, high } = ground;
  context.beginPath();
  for (let x = Math.ceil(low[0] / step) * step; x < high[0]; x += step) {
    pen.line([x, low[1], 0], [x, high[1], 0]);
  }
  for (let y = Math.ceil(low[1] / step) * step; y < high[1]; y += step) {
    pen.line([low[0], y, 0], [high[0], y, 0]);
  }
  pen.stroke("grid");
}

/**
 * A zone, a closed area or a fence. Of a fence, it is the outside that is tinted.
 *
 * @param {Pen} pen
 * @param {Landmark} landmark
 */
function drawRegion(pen, { kind, parts, prism }) {
  const ink = inkOf(kind);
  const line = LINES[kind];
  for (const { points, radius } of parts) {
    // What lies under the ground would only make it look larger than it is.
    pen.outline(
      points.map(([x, y, z]) => [x, y, Math.max(0, z)]),
      radius,
    );
    pen.fill(ink, 0.08);
    pen.stroke(ink, line);
  }
  if (prism) {
    const view = new PrismView(pen, prism);
    view.base();
    pen.stroke(ink, line);
    if (kind === "FENCE") {
      pen.context.rect(0, 0, pen.camera.width, pen.camera.height);
    }
    pen.fill(ink, kind === "FENCE" ? 0.05 : 0.1, "evenodd");
    if (view.stands()) {
      if (kind !== "FENCE") {
        view.walls();
        pen.fill(ink, 0.06);
      }
      view.top();
      pen.stroke(ink, { dashes: line.dashes, opacity: 0.3 });
    }
  }
}

/** @param {Kind} kind */
function inkOf(kind) {
  return kind === "OBSTACLE" ? "muted" : kind === "ZONE" ? "zone" : "breach";
}

/**
 * In 3D an obstacle is glass on a solid base: bodies are never hidden, and one behind a solid rack
 * would seem to stand on it.
 *
 * @param {Pen} pen
 * @param {Landmark} obstacle
 */
function drawObstacle(pen, { parts, bounds, prism }) {
  if (prism) {
    const view = new PrismView(pen, prism);
    view.base();
    pen.fill("obstacle", 1, "evenodd");
    pen.stroke("obstacle-edge");
    if (view.stands()) {
      view.walls();
      pen.fill("obstacle-edge", 0.15);
      view.top();
      pen.fill("obstacle-edge", 0.1, "evenodd");
      pen.stroke("obstacle-edge", { opacity: 0.5 });
    }
  }
  for (const { points, radius, top } of parts) {
    pen.outline(
      points.map(([x, y]) => [x, y, bounds.low[2]]),
      radius,
    );
    pen.fill("obstacle");
    pen.stroke("obstacle-edge");
    if (pen.camera.isTilted()) {
      pen.outline(points, radius);
      pen.fill("obstacle-edge", 0.12);
      pen.stroke("obstacle-edge", { opacity: 0.5 });
      if (top.length) {
        pen.outline(
          top.map((index) => points[index]),
          0,
        );
        pen.stroke("obstacle-edge", { opacity: 0.5 });
      }
    }
  }
}

/**
 * One of thousands: a bare outline, or from above and only a few pixels wide, its bounds.
 *
 * @param {Pen} pen
 * @param {Landmark} obstacle
 */
function drawPlainly(pen, { parts, prism, bounds: { low, high } }) {
  const { camera, context } = pen;
  if (prism) {
    new PrismView(pen, prism).base();
    pen.fill("obstacle", 1, "evenodd");
    pen.stroke("obstacle-edge");
    return;
  }
  const width = (high[0] - low[0]) * camera.scale;
  const height = (high[1] - low[1]) * camera.scale;
  if (!camera.isTilted() && Math.min(width, height) < 6) {
    context.fillStyle = colour("obstacle");
    context.fillRect(camera.xOf(low), camera.yOf(high), width, height);
    return;
  }
  for (const { points, radius } of parts) {
    pen.outline(points, radius);
    pen.fill("obstacle");
  }
}

/**
 * Writes a name at one end of its landmark's base, if it fits there. A prism may have nothing at
 * that place, so it is named at a corner, unless it is in many pieces, as a floor plan is.
 *
 * @param {Pen} pen
 * @param {Landmark} landmark
 */
function writeName(pen, { name, kind, prism, centre, bounds: { low, high } }) {
  const { camera, context } = pen;
  const width = context.measureText(name).width + 12;
  if (width >= (high[0] - low[0]) * camera.scale || (high[1] - low[1]) * camera.scale <= 16) {
    return;
  }
  if (!prism) {
    const base = [low[0] + width / 2 / camera.scale, centre[1], Math.max(0, low[2])];
    pen.write(name, camera.xOf(base) - width / 2 + 6, camera.yOf(base), inkOf(kind));
  } else if (prism.rings.length <= MOST_NAMED_RINGS) {
    const corner = prism.rings[0].points.reduce((a, b) => (b[0] + b[1] < a[0] + a[1] ? b : a));
    pen.write(name, camera.xOf(corner) + 6, camera.yOf(corner) - 10, inkOf(kind));
  }
}

/**
 * @param {Pen} pen
 * @param {number} step metres
 */
function drawScaleBar(pen, step) {
  const { camera, context } = pen;
  const [left, bottom] = [16, camera.height - 10];
  const right = left + step * camera.scale;
  const text = `${Number(step.toPrecision(1))} m`;
  context.clearRect(left - 4, bottom - 11, right - left + 14 + context.measureText(text).width, 17);
  context.beginPath();
  context.moveTo(left, bottom - 4);
  context.lineTo(left, bottom);
  context.lineTo(right, bottom);
  context.lineTo(right, bottom - 4);
  pen.stroke("muted");
  pen.write(text, right + 6, bottom - 2, "muted");
}
