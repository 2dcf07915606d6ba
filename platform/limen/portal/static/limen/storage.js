/** Local storage as JSON. Where it is blocked or full, values last as long as the page. */

const PREFIX = "limen.";
/** @type {Map<string, unknown>} */
const unstored = new Map();

/**
 * @param {string} key
 * @returns {any} Null if there is none.
 */
export function read(key) {
  if (unstored.has(key)) return unstored.get(key);
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 * @returns {boolean} Whether it will outlive the page.
 */
export function write(key, value) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
    unstored.delete(key);
    return true;
  } catch {
    unstored.set(key, value);
    return false;
  }
}

/** @param {string} key */
export function remove(key) {
  unstored.delete(key);
  try {
    localStorage.removeItem(PREFIX + key);
  } catch {
    // Blocked, so it was never there.
  }
}

/**
 * The keys that start with `prefix`. Each item has a key of its own, so that two tabs never
 * overwrite each other's list.
 * @param {string} prefix
 */
export function keys(prefix) {
  const found = new Set(unstored.keys());
  try {
    for (const key of Object.keys(localStorage)) {
      if (key.startsWith(PREFIX)) found.add(key.slice(PREFIX.length));
    }
  } catch {
    // Blocked: only this page's own values exist.
  }
  return [...found].filter((key) => key.startsWith(prefix));
}
