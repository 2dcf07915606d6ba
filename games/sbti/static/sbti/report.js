/** Adds to a report what only its owner may see. None of it is in the page's HTML. */

import { request } from "../limen/api.js";
import { number } from "../limen/numbers.js";
import { byId, countOf, find, message, notify } from "../limen/page.js";
import { runId, ticket } from "../limen/report.js";
import { packText } from "./text.js";

const HIGHEST_SUM = 6;
const MIDDLE_VALUE = 2;

/**
 * @typedef {import("./text.js").InLanguage & {text: string}} Text
 * @typedef {{question: Text, answer: Text, counted: number}} Evidence
 */

/** @param {Evidence} evidence */
function line({ question, answer, counted }) {
  const pull = document.createElement("bdi");
  pull.textContent = number(counted - MIDDLE_VALUE, 0, { signed: true });
  pull.dataset.counted = String(counted);
  const item = document.createElement("li");
  item.append(packText("span", question.text, question), packText("b", answer.text, answer), pull);
  return item;
}

/** @param {{sums: Record<string, number>, evidence: Record<string, Evidence[]>}} part */
function showOwnersPart({ sums, evidence }) {
  for (const row of document.querySelectorAll("[data-dimension]")) {
    const sum = sums[row.getAttribute("data-dimension") ?? ""];
    find(".sum", HTMLElement, row).textContent = countOf(sum, HIGHEST_SUM);
  }
  for (const [trait, items] of Object.entries(evidence)) {
    const details = find(`[data-trait=${trait}] details`, HTMLElement);
    find("ul", HTMLElement, details).replaceChildren(...items.map(line));
    details.hidden = false;
  }
  byId("private").hidden = false;
}

if (ticket) {
  request("GET", `runs/${runId}/answers/?lang=${document.body.dataset.language}`, { ticket }).then(
    showOwnersPart,
    (problem) => notify(message(problem.isFinal ? "failed" : "unreachable")),
  );
}
