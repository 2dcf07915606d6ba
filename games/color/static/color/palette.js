/** In the admin: a color picker for each row of a palette, kept in step with its numbers. */

import { hex } from "./hsb.js";

/**
 * The nearest whole hue, saturation and brightness.
 * @param {string} picked Such as "#ff8800".
 */
function numbersOf(picked) {
  const [red, green, blue] = [1, 3, 5].map((at) => Number.parseInt(picked.slice(at, at + 2), 16));
  const high = Math.max(red, green, blue);
  const spread = high - Math.min(red, green, blue);
  let sixths = (red - green) / spread + 4;
  if (high === red) sixths = (green - blue) / spread + 6;
  else if (high === green) sixths = (blue - red) / spread + 2;
  const hue = spread && Math.round(sixths * 60) % 360;
  return [hue, high && Math.round((100 * spread) / high), Math.round((100 * high) / 255)];
}

for (const [index, row] of [...document.querySelectorAll(".palette tbody tr")].entries()) {
  const cells = [...row.querySelectorAll("input")];
  const picker = Object.assign(document.createElement("input"), { type: "color" });
  picker.setAttribute("aria-label", `Color ${index + 1}`);
  const showNumbers = () => {
    const [h, s, b] = cells.map((cell) => cell.valueAsNumber);
    if (cells.every((cell) => cell.validity.valid)) picker.value = hex({ h, s, b });
  };
  picker.addEventListener("input", () => {
    for (const [at, value] of numbersOf(picker.value).entries()) cells[at].value = String(value);
  });
  picker.addEventListener("change", showNumbers);
  for (const cell of cells) cell.addEventListener("input", showNumbers);
  row.firstElementChild?.append(picker);
  showNumbers();
}
