/** One question with its answers, on the page. */

import { setOpen } from "../limen/input.js";
import { number } from "../limen/numbers.js";
import { byId, focus } from "../limen/page.js";
import { packText } from "./text.js";

const KEYED_OPTIONS = 9;

/**
 * @typedef {import("./text.js").InLanguage} InLanguage
 * @typedef {InLanguage & {label: string, value: number}} Option
 * @typedef {{question: string, value: number}} Condition
 * @typedef {InLanguage & {id: string, text: string, options: Option[], showIf: Condition?}} Question
 */

/** @type {(option: Option, position: number, isChosen: boolean) => HTMLButtonElement} */
function optionButton(option, position, isChosen) {
  const button = document.createElement("button");
  button.value = String(option.value);
  button.setAttribute("aria-pressed", String(isChosen));
  const key = document.createElement("kbd");
  key.setAttribute("aria-hidden", "true");
  if (position <= KEYED_OPTIONS) {
    key.textContent = number(position);
    // A keyboard may type its language's own digits.
    const keys = new Set([String(position), number(position)]);
    button.setAttribute("aria-keyshortcuts", [...keys].join(" "));
  }
  button.append(key, packText("span", option.label, option));
  return button;
}

/**
 * The heading is new each time and takes the focus, which is what makes a screen reader say it.
 * @param {Question} question
 * @param {number | undefined} chosen
 * @param {"forward" | "back"} motion
 */
export function showCard(question, chosen, motion) {
  const heading = packText("h2", question.text, question);
  heading.id = "question-text";
  const options = document.createElement("div");
  options.className = "options";
  options.setAttribute("role", "group");
  options.setAttribute("aria-labelledby", heading.id);
  const buttons = question.options.map((option, index) =>
    optionButton(option, index + 1, option.value === chosen),
  );
  setOpen(buttons, false);
  options.append(...buttons);
  const card = byId("question");
  Object.assign(card.dataset, { id: question.id, motion });
  card.replaceChildren(heading, options);
  focus(heading);
  scrollTo(0, 0);
}

/** @param {HTMLButtonElement} chosen */
export function markChosen(chosen) {
  const card = byId("question");
  for (const button of card.querySelectorAll("button")) {
    button.setAttribute("aria-pressed", String(button === chosen));
  }
  card.dataset.motion = "chosen";
}
