// Writes numbers as the server's numbers.py does. Browsers' Intl lacks many of our languages.

const [zero, decimal, group, groupDigits, groupedFromDigits, plus, minus, percentForm, dateForm] = (
  document.documentElement.dataset.numbers || "0|.|,|3|4|+|-|#%|{m}/{d}/{y}"
).split("|");

/** @param {string} text */
const ownDigits = (text) =>
  text.replace(/\d/g, (digit) => String.fromCharCode(zero.charCodeAt(0) + Number(digit)));

/** @type {(value: number, decimals: number, signed: boolean, form: string) => string} */
function write(value, decimals, signed, form) {
  const rounded = Math.abs(value).toFixed(decimals);
  let [whole, fraction] = rounded.split(".");
  if (whole.length >= Number(groupedFromDigits)) {
    whole = whole.replace(new RegExp(`\\B(?=(\\d{${groupDigits}})*\\d{3}$)`, "g"), group);
  }
  const digits = ownDigits(fraction ? whole + decimal + fraction : whole);
  const sign = value < 0 ? minus : signed ? plus : "";
  return (Number(rounded) ? sign : "") + form.replace("#", digits);
}

/**
 * @param {number} value
 * @param {number} [decimals]
 * @param {{signed?: boolean}} [options]
 */
export function number(value, decimals = 0, { signed = false } = {}) {
  return write(value, decimals, signed, "#");
}

/** @param {number} fraction 0.25 reads 25%. */
export function percent(fraction) {
  return write(fraction * 100, 0, false, percentForm);
}

/** @param {Date} date Written in figures, in the reader's time zone. */
export function day(date) {
  /** @type {Record<string, number>} */
  const parts = { y: date.getFullYear(), m: date.getMonth() + 1, d: date.getDate() };
  return ownDigits(
    dateForm.replace(/{(\w+)}/g, (_, key) => String(parts[key[0]]).padStart(key.length, "0")),
  );
}
