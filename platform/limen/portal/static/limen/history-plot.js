/** One game's figures over time, with the marks of the server's plots. */

import { day, number } from "./numbers.js";

/** @typedef {{date: Date, figure: number, mark: string}} Point */

const [LEFT, RIGHT, TOP, BOTTOM] = [48, 330, 12, 100];

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {string} [text]
 */
function mark(tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.textContent = text;
  return element;
}

/** @type {(x: number, y: number, anchor: string, text: string) => Element} */
const tick = (x, y, anchor, text) =>
  mark("text", { x, y, class: "tick", "text-anchor": anchor }, text);

/**
 * Runs are evenly spaced, since people play in bursts that a true time axis would pile up.
 * Each kind of mark gets a line of its own: an easy run says nothing about a hard one.
 * @param {SVGElement} svg
 * @param {Point[]} points Oldest first.
 * @param {number} decimals
 */
export function drawHistory(svg, points, decimals) {
  svg.toggleAttribute("hidden", points.length < 2);
  if (points.length < 2) return;
  const figures = points.map((point) => point.figure);
  const [low, high] = [Math.min(...figures), Math.max(...figures)];
  /** @param {number} figure */
  const y = (figure) =>
    BOTTOM - (BOTTOM - TOP) * (high > low ? (figure - low) / (high - low) : 0.5);
  const dots = points.map((point, index) => ({
    cx: LEFT + ((RIGHT - LEFT) * index) / (points.length - 1),
    cy: y(point.figure),
    r: points.length > 30 ? 2.5 : 4.5,
    class: point.mark,
  }));
  const lines = [...new Set(dots.map((dot) => dot.class))].map((kind) => {
    const own = dots.filter((dot) => dot.class === kind);
    return mark("polyline", {
      class: "trace",
      points: own.map((d) => `${d.cx},${d.cy}`).join(" "),
    });
  });
  svg.replaceChildren(
    ...[...new Set([low, high])].flatMap((figure) => [
      mark("line", { class: "grid", x1: LEFT - 6, x2: 340, y1: y(figure), y2: y(figure) }),
      tick(LEFT - 12, y(figure) + 4, "end", number(figure, decimals)),
    ]),
    tick(LEFT - 6, 126, "start", day(points[0].date)),
    tick(340, 126, "end", day(points[points.length - 1].date)),
    ...lines,
    ...dots.map((dot) => mark("circle", dot)),
  );
}
