/** The sounds themselves. They take any context, so that a test can render and measure them. */

const HARMONICS = [1, 0.5, 0.3, 0.15];
const FADE_S = 0.025;
/** The harmonics add up to this at most, which leaves room for two tones at once. */
const PEAK = 0.5;
const CLICK_HZ = 1500;
const CLICK_S = 0.03;

/**
 * The voice of every tone: its harmonics let a phone's speaker carry the low ones.
 * @param {BaseAudioContext} context
 * @param {number} hz
 */
export function voice(context, hz) {
  const sum = HARMONICS.reduce((total, level) => total + level);
  const imag = [0, ...HARMONICS.map((level) => (level * PEAK) / sum)];
  const periodicWave = new PeriodicWave(context, { imag, disableNormalization: true });
  return new OscillatorNode(context, { periodicWave, frequency: hz });
}

/**
 * Its fades lie within its length.
 * @param {AudioNode} output
 * @param {number} hz
 * @param {number} startS On the audio clock.
 * @param {number} lengthS
 * @returns {number} When it ends.
 */
export function tone(output, hz, startS, lengthS) {
  const endS = startS + lengthS;
  const envelope = new GainNode(output.context, { gain: 0 });
  envelope.gain
    .setValueAtTime(0, startS)
    .linearRampToValueAtTime(1, startS + FADE_S)
    .setValueAtTime(1, endS - FADE_S)
    .linearRampToValueAtTime(0, endS);
  return sound(voice(output.context, hz), envelope, output, startS, endS);
}

/**
 * @param {AudioNode} output
 * @param {number} startS
 * @returns {number} When it ends.
 */
export function click(output, startS) {
  const endS = startS + CLICK_S;
  const envelope = new GainNode(output.context, { gain: 0 });
  envelope.gain
    .setValueAtTime(0, startS)
    .linearRampToValueAtTime(PEAK, startS + 0.001)
    .exponentialRampToValueAtTime(0.001, endS);
  const source = new OscillatorNode(output.context, { frequency: CLICK_HZ });
  return sound(source, envelope, output, startS, endS);
}

/**
 * @param {OscillatorNode} source
 * @param {GainNode} envelope
 * @param {AudioNode} output
 * @param {number} startS
 * @param {number} endS
 */
function sound(source, envelope, output, startS, endS) {
  source.connect(envelope).connect(output);
  source.start(startS);
  source.stop(endS);
  return endS;
}
