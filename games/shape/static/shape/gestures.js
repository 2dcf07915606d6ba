/** One finger moves the shape, two pinch and twist it, and its handle resizes and turns it. */

import { claimDrags } from "../limen/input.js";

/** @typedef {import("./outline.js").Point} Point */
/** @typedef {import("./outline.js").Pose} Pose */

/** Closer than this, two points have no direction worth following. */
const LEAST_SPAN = 0.01;

/** @type {(from: Point, to: Point) => number} */
const span = (from, to) => Math.max(LEAST_SPAN, Math.hypot(to.x - from.x, to.y - from.y));
/** @type {(from: Point, to: Point) => number} Degrees clockwise from straight up. */
const bearing = (from, to) => (Math.atan2(to.x - from.x, from.y - to.y) * 180) / Math.PI;

/** @typedef {(pose: Pose, before: Point[], after: Point[]) => Pose} Gesture */

/** It may start anywhere on the board, so that the finger needn't hide the shape. @type {Gesture} */
const drag = (pose, [before], [after]) => ({
  ...pose,
  x: pose.x + after.x - before.x,
  y: pose.y + after.y - before.y,
});

/** @type {Gesture} */
const pull = (pose, [before], [after]) => ({
  ...pose,
  radius: pose.radius + span(pose, after) - span(pose, before),
  rotation: pose.rotation + bearing(pose, after) - bearing(pose, before),
});

/** @type {Gesture} */
const pinch = (pose, [a, b], [c, d]) => ({
  x: pose.x + (c.x + d.x - a.x - b.x) / 2,
  y: pose.y + (c.y + d.y - a.y - b.y) / 2,
  radius: (pose.radius * span(c, d)) / span(a, b),
  rotation: pose.rotation + bearing(c, d) - bearing(a, b),
});

/**
 * @param {HTMLElement} board Gets `data-gesture` while one lasts.
 * @param {() => Pose} current
 * @param {(pose: Pose) => void} onChange Also called as a gesture begins and ends.
 * @param {AbortSignal} signal
 */
export function followGestures(board, current, onChange, signal) {
  /** @type {Map<number, Point>} */
  const fingers = new Map();
  /** @type {(after: Point[]) => Pose} */
  let follow = current;

  /** @param {PointerEvent} event */
  const pointOf = (event) => {
    const { left, top, width } = board.getBoundingClientRect();
    return { x: (event.clientX - left) / width, y: (event.clientY - top) / width };
  };
  /** Each finger that comes or goes starts afresh, so the shape never jumps. */
  const begin = (isOnHandle = false) => {
    const [pose, before] = [current(), [...fingers.values()]];
    const gesture = fingers.size > 1 ? pinch : isOnHandle ? pull : drag;
    follow = (after) => gesture(pose, before, after);
    board.dataset.gesture = fingers.size ? (gesture === pull ? "pull" : "move") : "";
    onChange(pose);
  };
  /** @param {PointerEvent} event */
  const down = (event) => {
    if (event.button !== 0) return;
    board.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, pointOf(event));
    begin(event.target instanceof Element && event.target.matches(".handle"));
  };
  /** @param {PointerEvent} event */
  const move = (event) => {
    if (!fingers.has(event.pointerId)) return;
    fingers.set(event.pointerId, pointOf(event));
    onChange(follow([...fingers.values()]));
  };
  /** @param {PointerEvent} event */
  const up = (event) => fingers.delete(event.pointerId) && begin();

  board.dataset.gesture = "";
  board.addEventListener("pointerdown", down, { signal });
  board.addEventListener("pointermove", move, { signal });
  board.addEventListener("pointerup", up, { signal });
  board.addEventListener("pointercancel", up, { signal });
  claimDrags(board, signal);
}
