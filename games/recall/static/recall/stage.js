/** The screen that a round plays on, and what a game's own script needs of it. */

import { choose } from "../limen/input.js";
import { byId, focus, message, say } from "../limen/page.js";
import { step } from "../limen/step.js";

const screen = byId("round");

/** The game's `page_settings`. @type {any} */
export const settings = JSON.parse(byId("settings").textContent ?? "");

/** @param {number} ms */
export const tenths = (ms) => Math.round(ms * 10) / 10;

/**
 * Shows what is marked `data-during` this phase, says its prompt, and moves the focus.
 * @param {"ready" | "show" | "guess" | "reveal"} phase
 */
export function enter(phase) {
  screen.dataset.phase = phase;
  for (const element of screen.querySelectorAll("[data-during]")) {
    const phases = element.getAttribute("data-during")?.split(" ");
    element.toggleAttribute("hidden", !phases?.includes(phase));
  }
  say(byId("prompt"), message(phase));
  const control = phase === "guess" && screen.querySelector("[data-control]");
  focus(control instanceof HTMLElement ? control : byId(phase === "reveal" ? "next" : "prompt"));
}

/**
 * Calls `draw` on every frame with the ms since the first, then with null: on the frame nearest to
 * `lengthMs`, or when the signal aborts.
 * @param {number} lengthMs
 * @param {AbortSignal} signal
 * @param {(elapsedMs: number | null) => void} draw
 * @returns {Promise<number>} How long it really lasted, by the frames' own clock.
 */
export function everyFrame(lengthMs, signal, draw) {
  return step(signal, async (own) => {
    own.addEventListener("abort", () => draw(null));
    /** @returns {Promise<number>} */
    const nextFrame = () =>
      new Promise((resolve) => requestAnimationFrame((atMs) => own.aborted || resolve(atMs)));
    const startMs = await nextFrame();
    let elapsedMs = 0;
    let frameMs = Number.POSITIVE_INFINITY; // the shortest, so that one stutter can't end it early
    do {
      draw(elapsedMs);
      const laterMs = (await nextFrame()) - startMs;
      frameMs = Math.min(frameMs, laterMs - elapsedMs);
      elapsedMs = laterMs;
    } while (elapsedMs + frameMs / 2 < lengthMs);
    return elapsedMs;
  });
}

/**
 * `everyFrame` for a target: the countdown runs with it, where the page has one.
 * @type {(...args: Parameters<typeof everyFrame>) => Promise<number>}
 */
export function showFor(lengthMs, signal, draw) {
  const countdown = document.getElementById("countdown");
  return everyFrame(lengthMs, signal, (elapsedMs) => {
    countdown?.style.setProperty("--left", String(1 - (elapsedMs ?? lengthMs) / lengthMs));
    draw(elapsedMs);
  });
}

/**
 * Waits for the form's own button, or for Enter on a control that has no use for it.
 * @param {AbortSignal} signal
 */
export async function submitted(signal) {
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const isTaken = event.target instanceof Element && event.target.closest("a, button");
    if (event.key !== "Enter" || event.repeat || isTaken) return;
    event.preventDefault(); // or the same press would click the button that gets the focus next
    byId("submit").click();
  };
  document.addEventListener("keydown", onKey, { signal });
  await choose(byId("submitting"), signal);
}
