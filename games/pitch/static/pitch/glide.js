/** The player's own tone, which follows the dial. It takes any context, so a test can render it. */

import { voice } from "../limen/synth.js";

/** Time constants: quick enough to feel immediate, slow enough not to click. */
const GLIDE_S = 0.012;
const FADE_IN_S = 0.01;
const FADE_OUT_S = 0.04;
/** A nudge sounds for this long, so that one press of a key can be judged. */
const LINGER_S = 0.7;

export class Glide {
  /**
   * Silent until it is first moved.
   * @param {AudioNode} output
   * @param {number} hz
   */
  constructor(output, hz) {
    this.baseHz = hz;
    this.source = voice(output.context, hz);
    this.envelope = new GainNode(output.context, { gain: 0 });
    this.source.connect(this.envelope).connect(output);
    this.source.start();
  }

  /**
   * @param {number} hz
   * @param {boolean} isHeld Whether to sound until the next call, or to fade by itself.
   */
  moveTo(hz, isHeld) {
    const nowS = this.source.context.currentTime;
    // Detuning glides evenly in cents, as the ear hears it.
    this.source.detune.setTargetAtTime(1200 * Math.log2(hz / this.baseHz), nowS, GLIDE_S);
    const { gain } = this.envelope;

    gain.cancelScheduledValues(nowS).setTargetAtTime(1, nowS, FADE_IN_S);
    if (!isHeld) gain.setTargetAtTime(0, nowS + LINGER_S, FADE_OUT_S);
  }

  /** Leaves time for the output's own fade. */
  stop() {
    this.source.stop(this.source.context.currentTime + 0.1);
  }
}
