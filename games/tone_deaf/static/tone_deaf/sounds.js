/** The test's sounds, laid out on the audio clock. */

import { click, tone } from "../limen/synth.js";

const TONE_S = 0.35;
const GAP_S = 0.4;
const REST_UNITS = 4;
const NOTE_S = 0.7;

/** @typedef {{first_hz: number, direction: "higher" | "lower"}} Pair */

/**
 * @param {AudioNode} output
 * @param {number} startS
 * @param {Pair} pair
 * @param {number} stepCents
 * @returns {number[]} When the first tone starts and ends, then the second.
 */
export function playPair(output, startS, { first_hz, direction }, stepCents) {
  const secondHz = first_hz * 2 ** ((direction === "higher" ? stepCents : -stepCents) / 1200);
  const firstEndS = tone(output, first_hz, startS, TONE_S);
  const secondS = firstEndS + GAP_S;
  return [startS, firstEndS, secondS, tone(output, secondHz, secondS, TONE_S)];
}

/**
 * The pattern, a rest, and the pattern again.
 * @param {AudioNode} output
 * @param {number} startS
 * @param {number[]} pattern Its intervals, in units.
 * @param {number} unitMs
 */
export function playPatternTwice(output, startS, pattern, unitMs) {
  const clicksS = [startS];
  for (const units of [...pattern, REST_UNITS, ...pattern]) {
    clicksS.push(clicksS[clicksS.length - 1] + (units * unitMs) / 1000);
  }
  for (const clickS of clicksS) click(output, clickS);
  return { restS: clicksS[pattern.length], lastClickS: clicksS[clicksS.length - 1] };
}

/**
 * @param {AudioNode} output
 * @param {number} startS
 * @param {number} midi
 * @returns {number} When it ends.
 */
export function playNote(output, startS, midi) {
  return tone(output, 440 * 2 ** ((midi - 69) / 12), startS, NOTE_S);
}
