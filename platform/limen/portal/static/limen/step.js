/**
 * The one place where a trial ends. Timers, listeners and sounds are all tied to a step's signal,
 * so none of them outlives it.
 */

/** Why a step was cut short. Its message names a `data-message`. */
export class Interruption extends Error {}

/**
 * Runs `body`, then aborts its signal. Rejects at once if `parent` aborts or `stop` is called.
 * @template T
 * @param {AbortSignal} parent
 * @param {(signal: AbortSignal, stop: (reason: Error) => void) => Promise<T>} body
 * @returns {Promise<T>}
 */
export async function step(parent, body) {
  parent.throwIfAborted();
  const own = new AbortController();
  try {
    return await new Promise((resolve, reject) => {
      parent.addEventListener("abort", () => reject(parent.reason), { signal: own.signal });
      body(own.signal, reject).then(resolve, reject);
    });
  } finally {
    own.abort();
  }
}

/**
 * A step that ends with the Interruption "hidden" if the tab is, or becomes, hidden.
 * @template T
 * @param {AbortSignal} parent
 * @param {(signal: AbortSignal) => Promise<T>} body
 */
export function whileVisible(parent, body) {
  return step(parent, (signal, stop) => {
    if (document.hidden) throw new Interruption("hidden");
    const check = () => document.hidden && stop(new Interruption("hidden"));
    document.addEventListener("visibilitychange", check, { signal });
    return body(signal);
  });
}

/**
 * Never resolves once its step has ended, so the code after it doesn't run either.
 * @param {number} ms
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
export function wait(ms, signal) {
  return new Promise((resolve) => {
    if (signal.aborted) return;
    const cancel = () => clearTimeout(timer);
    const timer = setTimeout(() => {
      signal.removeEventListener("abort", cancel);
      resolve();
    }, ms);
    signal.addEventListener("abort", cancel);
  });
}

/**
 * @param {EventTarget} target
 * @param {string} type
 * @param {AbortSignal} signal
 * @returns {Promise<Event>}
 */
export function next(target, type, signal) {
  return new Promise((resolve) => target.addEventListener(type, resolve, { once: true, signal }));
}
