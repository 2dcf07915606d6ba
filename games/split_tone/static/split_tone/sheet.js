/** What the player has answered so far. Every change is kept, so a reload loses nothing. */

/**
 * @typedef {object} Answers
 * @property {string} declaration "ears", "instrument", or "" before it is made.
 * @property {"listen" | "file"} way
 * @property {string} letters Those pressed so far, from the first trial on.
 * @property {string} typed
 */

/**
 * @typedef {object} Sheet
 * @property {Answers} answers
 * @property {(changes: Partial<Answers>) => void} change
 */

/**
 * By recording, for as long as the page lasts: if a log is refused, the next ticket for the same
 * experiment starts from its answers.
 * @type {Map<string, Answers>}
 */
const earlier = new Map();

/**
 * @param {import("../limen/play.js").Play<{audio_url: string}>} play
 * @returns {Sheet}
 */
export function openSheet({ stimuli, kept, keep, signal }) {
  /** @type {Answers} */
  const blank = { declaration: "", way: "listen", letters: "", typed: "" };
  const answers = { ...blank, ...(kept ?? earlier.get(stimuli.audio_url)) };
  earlier.set(stimuli.audio_url, answers);
  /** @type {NodeListOf<HTMLInputElement>} */
  const radios = document.querySelectorAll("[data-declaration]");

  /** @param {Partial<Answers>} changes */
  const change = (changes) => {
    keep(Object.assign(answers, changes));
    for (const radio of radios) radio.checked = radio.value === answers.declaration;
  };
  for (const radio of radios) {
    radio.addEventListener("change", () => change({ declaration: radio.value }), { signal });
  }
  change({});
  return { answers, change };
}
