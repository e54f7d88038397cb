/** What stands still: the ground's grid, zones, obstacles and the scale bar. */

import { roundStep } from "../format.js";
import { Bounds } from "./camera.js";
import { colour } from "./pen.js";

/** @import { Pen } from "./pen.js" */
/** @import { Landmark } from "./world.js" */

const GRID_PIXELS = 48;
const MOST_DETAILED = 600;
const MOST_NAMED = 24;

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
  const seenZones = zones.filter(isSeen);
  seenZones.forEach((zone) => drawZone(pen, zone));
  const seen = obstacles.filter(isSeen);
  if (seen.length > MOST_DETAILED) {
    seen.forEach((obstacle) => drawPlainly(pen, obstacle));
  } else {
    seen.sort((a, b) => camera.nearnessOf(a.centre) - camera.nearnessOf(b.centre));
    seen.forEach((obstacle) => drawObstacle(pen, obstacle));
  }
  if (seen.length <= MOST_NAMED) {
    seen.forEach((obstacle) => writeName(pen, obstacle, "muted"));
  }
  seenZones.forEach((zone) => writeName(pen, zone, "zone"));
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
 * @param {Pen} pen
 * @param {Landmark} zone
 */
function drawZone(pen, zone) {
  for (const { points, radius } of zone.parts) {
    // What lies under the ground would only make the zone look larger than it is.
    pen.outline(
      points.map(([x, y, z]) => [x, y, Math.max(0, z)]),
      radius,
    );
    pen.fill("zone", 0.08);
    pen.stroke("zone", { opacity: 0.7, dashes: [2, 3] });
  }
}

/**
 * In 3D an obstacle is glass on a solid base: bodies are never hidden, and one behind a solid rack
 * would seem to stand on it.
 *
 * @param {Pen} pen
 * @param {Landmark} obstacle
 */
function drawObstacle(pen, { parts, bounds }) {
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
function drawPlainly(pen, { parts, bounds: { low, high } }) {
  const { camera, context } = pen;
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
 * Writes a name at one end of its landmark's base, if it fits there.
 *
 * @param {Pen} pen
 * @param {Landmark} landmark
 * @param {string} ink
 */
function writeName(pen, { name, centre, bounds: { low, high } }, ink) {
  const { camera, context } = pen;
  const width = context.measureText(name).width + 12;
  if (width < (high[0] - low[0]) * camera.scale && (high[1] - low[1]) * camera.scale > 16) {
    const base = [low[0] + width / 2 / camera.scale, centre[1], Math.max(0, low[2])];
    pen.write(name, camera.xOf(base) - width / 2 + 6, camera.yOf(base), ink);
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
