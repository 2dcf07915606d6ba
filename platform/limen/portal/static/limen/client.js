/** What the browser says about itself with a log. It feeds the quality flags, never a score. */

import { read, remove, write } from "./storage.js";

/** @typedef {{tabSwitches: number, presses: Record<string, number>}} Tally */

/** @returns {string | undefined} Nothing where it couldn't be kept for the next run. */
function visitorId() {
  const known = read("visitor");
  if (typeof known === "string") return known;
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const fresh = [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  if (write("visitor", fresh)) return fresh;
  remove("visitor");
}

/**
 * Counts into `tally` until the signal aborts.
 * @param {Tally} tally
 * @param {AbortSignal} signal
 */
export function watch(tally, signal) {
  /** @param {KeyboardEvent | PointerEvent} event */
  const count = (event) => {
    const kind = "pointerType" in event ? event.pointerType || "mouse" : "keyboard";
    if (event.isTrusted) tally.presses[kind] = (tally.presses[kind] ?? 0) + 1;
  };
  const options = { signal, capture: true };
  addEventListener("keydown", (event) => event.repeat || count(event), options);
  addEventListener("pointerdown", count, options);
  document.addEventListener(
    "visibilitychange",
    () => document.hidden && tally.tabSwitches++,
    options,
  );
}

/** @param {Tally} tally */
export function describeClient({ tabSwitches, presses }) {
  return {
    visitor_id: visitorId(),
    tab_switches: tabSwitches,
    webdriver: navigator.webdriver,
    input_events: Object.values(presses).reduce((sum, count) => sum + count, 0),
    pointer: Object.keys(presses).sort((a, b) => presses[b] - presses[a])[0],
    viewport: [innerWidth, innerHeight],
  };
}
