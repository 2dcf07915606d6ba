/** A shape's outline on the board, corner for corner as the server fills it. */

import { find } from "../limen/page.js";
import { settings } from "../recall/stage.js";

/** The board's SVG is this many units wide. */
const BOARD = 1000;

/** @typedef {{x: number, y: number}} Point In board widths, with y pointing down. */
/** @typedef {Point & {radius: number, rotation: number}} Pose */
/** @typedef {{kind: "circle" | "polygon" | "star", sides: number}} Kind */

/**
 * @param {Point} center
 * @param {number} reach
 * @param {number} degrees Clockwise from straight up.
 * @returns {Point}
 */
export function around({ x, y }, reach, degrees) {
  const angle = (degrees * Math.PI) / 180;
  return { x: x + reach * Math.sin(angle), y: y - reach * Math.cos(angle) };
}

/** @type {(id: string, path: string) => void} */
export const trace = (id, path) => find(`#${id}`, SVGPathElement).setAttribute("d", path);

/** @param {Point} point */
export const place = ({ x, y }) => `${x * BOARD} ${y * BOARD}`;

/**
 * @param {Kind} kind
 * @param {Pose} pose
 * @returns {string} The `d` of an SVG path.
 */
export function outline({ kind, sides }, pose) {
  const { radius, rotation } = pose;
  if (kind === "circle") {
    const [top, bottom] = [0, 180].map((degrees) => place(around(pose, radius, degrees)));
    const arc = `A${radius * BOARD} ${radius * BOARD} 0 0 1`;
    return `M${top}${arc} ${bottom}${arc} ${top}Z`;
  }
  const count = kind === "star" ? 2 * sides : sides;
  const corners = Array.from({ length: count }, (_, index) => {
    const reach = kind === "star" && index % 2 ? radius * settings.star_inner_radius : radius;
    return place(around(pose, reach, rotation + (360 * index) / count));
  });
  return `M${corners.join("L")}Z`;
}
