/** Turns the mouse, touch and keys into movements of a view. */

/**
 * @typedef {object} Movable
 * @property {(dx: number, dy: number) => void} pan
 * @property {(factor: number, x?: number, y?: number) => void} zoom
 * @property {(yaw: number, tilt: number) => void} turn
 * @property {() => void} fit
 * @property {(x: number, y: number) => void} tap
 */

const TAP_PIXELS = 5;
const KEY_PIXELS = 60;
const KEY_ZOOM = 1.3;
const RADIANS_A_PIXEL = 0.005;
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/**
 * @param {HTMLElement} surface
 * @param {Movable} view
 */
export function listen(surface, view) {
  listenToPointers(surface, view);
  surface.addEventListener("contextmenu", (event) => event.preventDefault());
  surface.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      view.zoom(Math.exp(-pixels / 400), event.offsetX, event.offsetY);
    },
    { passive: false },
  );
  surface.addEventListener("keydown", (event) => {
    if (!event.ctrlKey && !event.metaKey && !event.altKey && press(event, view)) {
      event.preventDefault();
    }
  });
}

/**
 * @param {KeyboardEvent} event
 * @param {Movable} view
 * @returns {boolean} whether the key means anything here
 */
function press({ key, shiftKey }, view) {
  if (key in ARROWS) {
    drag(view, ARROWS[key][0] * KEY_PIXELS, ARROWS[key][1] * KEY_PIXELS, shiftKey);
  } else if (key === "+" || key === "=") {
    view.zoom(KEY_ZOOM);
  } else if (key === "-") {
    view.zoom(1 / KEY_ZOOM);
  } else if (key === "0") {
    view.fit();
  } else {
    return false;
  }
  return true;
}

/**
 * @param {Movable} view
 * @param {number} dx
 * @param {number} dy
 * @param {boolean} turning
 */
function drag(view, dx, dy, turning) {
  if (turning) {
    view.turn(-dx * RADIANS_A_PIXEL, -dy * RADIANS_A_PIXEL);
  } else {
    view.pan(dx, dy);
  }
}

/**
 * @param {HTMLElement} surface
 * @param {Movable} view
 */
function listenToPointers(surface, view) {
  /** @type {Map<number, {x: number, y: number}>} */
  const down = new Map();
  let dragged = false;
  surface.addEventListener("pointerdown", (event) => {
    surface.setPointerCapture(event.pointerId);
    down.set(event.pointerId, { x: event.offsetX, y: event.offsetY });
    dragged = down.size > 1;
  });
  surface.addEventListener("pointermove", (event) => {
    const before = down.get(event.pointerId);
    const now = { x: event.offsetX, y: event.offsetY };
    if (!before || (!dragged && Math.hypot(now.x - before.x, now.y - before.y) < TAP_PIXELS)) {
      return;
    }
    dragged = true;
    const other = [...down.values()].find((pointer) => pointer !== before);
    down.set(event.pointerId, now);
    if (other) {
      const [x0, y0, x1, y1] = [
        before.x - other.x,
        before.y - other.y,
        now.x - other.x,
        now.y - other.y,
      ];
      view.zoom(Math.hypot(x1, y1) / Math.max(1, Math.hypot(x0, y0)), other.x, other.y);
      view.turn(Math.atan2(x0 * y1 - y0 * x1, x0 * x1 + y0 * y1), 0);
    } else {
      drag(view, now.x - before.x, now.y - before.y, event.shiftKey || event.buttons === 2);
    }
  });
  surface.addEventListener("pointerup", (event) => {
    if (down.delete(event.pointerId) && !dragged) {
      view.tap(event.offsetX, event.offsetY);
    }
  });
  surface.addEventListener("pointercancel", (event) => down.delete(event.pointerId));
}
