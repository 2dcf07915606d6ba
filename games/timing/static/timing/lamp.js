/** The light, its tone and its ring: the same for the target and for the player's turn. */

import { heard, speaker } from "../limen/audio.js";
import { byId } from "../limen/page.js";
import { tone } from "../limen/synth.js";
import { everyFrame } from "../recall/stage.js";

const TONE_HZ = 440;
/** The ring takes this long to reach the edge, whatever the target. No easy target is as long. */
const RING_MS = 4500;
/** The same dark pause before every target, in which a screen reader says the prompt. */
const PAUSE_S = 0.7;
/** The light waits for a frame, so it sets out this much sooner than the tone. */
const HALF_FRAME_S = 1 / 120;

const lamp = byId("lamp");

/** @param {number | null} litMs */
function draw(litMs) {
  lamp.classList.toggle("lit", litMs !== null);
  lamp.style.setProperty("--grown", String(Math.min(1, (litMs ?? 0) / RING_MS)));
}

/**
 * Lights the lamp as its tone reaches the ear. Use it inside `withSound`.
 * @param {number} targetMs
 * @param {AbortSignal} signal
 * @returns {Promise<number>} How long it was lit, in ms.
 */
export async function showInterval(targetMs, signal) {
  const { output, startS } = speaker(signal);
  const endS = tone(output, TONE_HZ, startS + PAUSE_S, targetMs / 1000);
  await heard(startS + PAUSE_S - HALF_FRAME_S, signal);
  const shownMs = await everyFrame(targetMs, signal, draw);
  await heard(endS, signal);
  return shownMs;
}

/**
 * Light, tone and ring at once, until the signal aborts.
 * @param {number} longestMs
 * @param {AbortSignal} signal
 */
export function shine(longestMs, signal) {
  const { output } = speaker(signal);
  tone(output, TONE_HZ, output.context.currentTime, longestMs / 1000);
  everyFrame(longestMs, signal, draw).catch(() => {}); // letting go is what ends it
}
