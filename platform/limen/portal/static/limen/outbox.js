/** Keeps each finished run until the server has given a final answer, across visits too. */

import { Problem, request } from "./api.js";
import { remember } from "./own-runs.js";
import { next, step, wait } from "./step.js";
import { keys, read, remove, write } from "./storage.js";

const LONGEST_PAUSE_S = 30;

/** @typedef {{id: string, game: string, ticket: string, log: unknown, client: unknown}} Letter */

/** @returns {Letter[]} */
export const unsent = () => keys("outbox.").map(read).filter(Boolean);

/**
 * @param {Letter} letter
 * @returns {boolean} Whether it will outlive the page.
 */
export const post = (letter) => write(`outbox.${letter.id}`, letter);

/**
 * Sends until the run is saved. Rejects only when the server refuses it for good.
 * @param {Letter} letter
 * @param {() => void} [onDelay] Called after each try that didn't save it.
 */
export async function send({ id, game, ticket, log, client }, onDelay) {
  for (let tries = 0; ; tries++) {
    try {
      const run = await request("POST", `games/${game}/runs/`, { body: { ticket, log, client } });
      if (run?.id !== id) throw new Problem({});
      remove(`outbox.${id}`); // first, to make room in a full store
      remember(run, ticket);
      dispatchEvent(new Event("limen:saved"));
      return;
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      if (error.isFinal) {
        remove(`outbox.${id}`);
        throw error;
      }
      if (error.code !== "queued" || tries > 0) onDelay?.();
      await pause(error.retryAfterS || Math.min(2 ** tries, LONGEST_PAUSE_S));
    }
  }
}

/**
 * A little longer for some than for others, so that a crowd doesn't come back all at once.
 * @param {number} seconds
 */
function pause(seconds) {
  const ms = seconds * 1000 * (1 + Math.random() / 4);
  return step(new AbortController().signal, (signal) =>
    Promise.race([wait(ms, signal), next(window, "online", signal)]),
  );
}
