/** @typedef {{language: string, direction: string}} InLanguage */

/**
 * An element that holds one of a pack's texts, as text, marked with the language that it is in.
 * @param {string} tag
 * @param {string} text
 * @param {InLanguage} marks
 */
export function packText(tag, text, { language, direction }) {
  const element = document.createElement(tag);
  return Object.assign(element, { textContent: text, lang: language, dir: direction });
}
