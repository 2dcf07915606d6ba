import { heard, speaker, withSound } from "../limen/audio.js";
import { choose } from "../limen/input.js";
import { byId, message, say, show } from "../limen/page.js";
import { wait } from "../limen/step.js";
import { playNote } from "./sounds.js";

const PAUSE_MS = 900;

/**
 * @param {HTMLElement} piano
 * @param {AbortSignal} signal
 */
function walkWithArrows(piano, signal) {
  const keys = [...piano.querySelectorAll("button")];
  /** @param {KeyboardEvent} event */
  const walk = (event) => {
    const move = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const here = keys.findIndex((key) => key.matches(":focus"));
    if (move) keys.at((here + move) % keys.length)?.focus();
  };
  document.addEventListener("keydown", walk, { signal });
}

/**
 * The keys are silent and there is no verdict: either would be something to compare with.
 * @param {number[]} notes
 * @param {(done: number) => void} onProgress
 * @param {AbortSignal} run
 */
export async function notesPart(notes, onProgress, run) {
  show("notes");
  const prompt = byId("notes-prompt");
  walkWithArrows(byId("piano"), run);
  const log = [];
  for (const midi of notes) {
    const { value } = await withSound(run, async (signal) => {
      say(prompt, message("listen"));
      await wait(PAUSE_MS, signal);
      const { output, startS } = speaker(signal);
      await heard(playNote(output, startS, midi), signal);
      say(prompt, message("which-note"));
      return choose(byId("piano"), signal);
    });
    log.push({ midi, answer: Number(value) });
    onProgress(log.length / notes.length);
  }
  return log;
}
