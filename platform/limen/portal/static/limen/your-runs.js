/** The page that lists this browser's runs. */

import { request } from "./api.js";
import { drawHistory } from "./history-plot.js";
import { day, number } from "./numbers.js";
import { erase, ownRuns, remember, reportPath } from "./own-runs.js";
import { ask, byId, find, focus, message, notify } from "./page.js";
import { readFile, saveFile } from "./runs-file.js";

const ROWS_AT_FIRST = 5;
const MOST_REFRESHED = 10;

/** @typedef {import("./own-runs.js").OwnRun} OwnRun */

const sections = [...document.querySelectorAll("section")].filter((each) => each.dataset.game);

/**
 * @param {OwnRun} run
 * @param {HTMLElement} section
 */
function row(run, section) {
  const copy = document.importNode(find("#row", HTMLTemplateElement).content, true);
  const unit = find("[data-unit]", HTMLElement, section).textContent;
  const labels = [...section.querySelectorAll("[data-label]")]
    .filter((label) => [run.mode, run.difficulty].includes(label.getAttribute("data-label")))
    .map((label) => label.textContent);
  const link = find("a", HTMLAnchorElement, copy);
  link.href = reportPath(run.id);
  link.id = `run-${run.id}`;
  find("b", HTMLElement, link).textContent =
    typeof run.figure === "number"
      ? `${number(run.figure, Number(section.dataset.decimals))} ${unit}`
      : message("see-report");
  find("span", HTMLElement, link).textContent = [...labels, day(new Date(run.created_at))].join(
    " · ",
  );
  const button = find("button", HTMLButtonElement, copy);
  button.setAttribute("aria-describedby", link.id);
  button.addEventListener("click", () => eraseIfSure(run));
  return copy;
}

/**
 * @param {HTMLElement} section
 * @param {OwnRun[]} runs Newest first.
 */
function fill(section, runs) {
  const shown = section.dataset.showsAll ? runs : runs.slice(0, ROWS_AT_FIRST);
  section.hidden = !runs.length;
  find("ol", HTMLElement, section).replaceChildren(...shown.map((run) => row(run, section)));
  find(".more", HTMLElement, section).hidden = shown.length === runs.length;
  const hollow = [...section.querySelectorAll(".legend .hollow")].map((key) =>
    key.getAttribute("data-difficulty"),
  );
  const points = runs.flatMap(({ created_at, figure, difficulty }) => {
    const mark = hollow.includes(difficulty) ? "hollow" : "solid";
    return typeof figure === "number" ? [{ date: new Date(created_at), figure, mark }] : [];
  });
  drawHistory(
    find(".plot", SVGElement, section),
    points.reverse(),
    Number(section.dataset.decimals),
  );
  section.querySelector(".legend")?.toggleAttribute("hidden", points.length < 2);
}

function render() {
  const runs = ownRuns();
  for (const section of sections) {
    fill(
      section,
      runs.filter((run) => run.game === section.dataset.game),
    );
  }
  byId("no-runs").hidden = sections.some((section) => !section.hidden);
  byId("save").hidden = !runs.length;
}

/** @param {OwnRun} run */
async function eraseIfSure(run) {
  if ((await ask("confirm-erase")) !== "erase") return;
  try {
    await erase(run.id);
  } catch {
    return notify(message("unreachable"));
  }
  render();
  const game = sections.find((section) => section.dataset.game === run.game && !section.hidden);
  focus(game?.querySelector("a") ?? byId("title"));
}

/** A run with no figure may have been given one since, as a sealed answer is. */
async function refresh() {
  const waiting = ownRuns().filter((run) => run.figure === null);
  for (const { id, ticket } of waiting.slice(0, MOST_REFRESHED)) {
    const run = await request("GET", `runs/${id}/`).catch(() => null);
    if (typeof run?.figure !== "number") continue;
    remember(run, ticket);
    render();
  }
}

const picker = find("#file", HTMLInputElement);
picker.addEventListener("change", async () => {
  const runs = picker.files?.length ? await readFile(picker.files[0]) : null;
  picker.value = ""; // or choosing the same file again would do nothing
  if (!runs) return notify(message("bad-file"));
  const known = new Set(ownRuns().map((run) => run.id));
  for (const run of runs) if (!known.has(run.id)) remember(run, run.ticket);
  notify(message("loaded", { number: number(runs.length) }));
  render();
});
byId("load").addEventListener("click", () => picker.click());
byId("save").addEventListener("click", () => saveFile(ownRuns()));
for (const section of sections) {
  find(".more", HTMLElement, section).addEventListener("click", () => {
    section.dataset.showsAll = "true";
    render();
    focus(find(`ol li:nth-child(${ROWS_AT_FIRST + 1}) a`, HTMLElement, section));
  });
}
addEventListener("limen:saved", render);
addEventListener("storage", render);
render();
refresh();
