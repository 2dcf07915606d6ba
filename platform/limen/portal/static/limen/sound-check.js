/** Four rising notes, as often as the player likes, while they set the volume. */

import { heard, speaker, withSound } from "./audio.js";
import { choose } from "./input.js";
import { show } from "./page.js";
import { step } from "./step.js";
import { tone } from "./synth.js";

const NOTES_HZ = [329.63, 415.3, 493.88, 659.26];
const NOTE_S = 0.3;
const BEAT_S = 0.36;

/**
 * @param {HTMLElement} screen
 * @param {AbortSignal} signal
 */
async function playNotes(screen, signal) {
  const { output, startS } = speaker(signal);
  for (const [index, hz] of NOTES_HZ.entries()) tone(output, hz, startS + index * BEAT_S, NOTE_S);
  for (let index = 0; index <= NOTES_HZ.length; index++) {
    await heard(startS + index * BEAT_S, signal);
    screen.dataset.note = String(index);
  }
}

/** @param {AbortSignal} parent */
export async function soundCheck(parent) {
  const screen = show("sound-check");
  /** @type {Parameters<typeof step<{value: string}>>[1]} */
  const playAndChoose = (signal, stop) => {
    withSound(signal, (sounding) => playNotes(screen, sounding)).catch(stop);
    return choose(screen, signal);
  };
  while ((await step(parent, playAndChoose)).value === "again");
}
