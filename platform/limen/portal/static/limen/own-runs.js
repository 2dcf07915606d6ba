/** The runs that this browser holds tickets for. A ticket is the only proof of owning a run. */

import { Problem, request } from "./api.js";
import { keys, read, remove, write } from "./storage.js";

/**
 * @typedef {object} OwnRun
 * @property {string} id
 * @property {string} ticket
 * @property {string} game
 * @property {string} mode
 * @property {string | null} difficulty
 * @property {string} created_at
 * @property {number | null} figure The game's number to follow over time.
 */

/**
 * @param {Omit<OwnRun, "ticket">} run
 * @param {string} ticket
 * @returns {boolean} Whether it will outlive the page.
 */
export function remember({ id, game, mode, difficulty, created_at, figure }, ticket) {
  return write(`run.${id}`, { id, ticket, game, mode, difficulty, created_at, figure });
}

/** @returns {OwnRun[]} Newest first. */
export function ownRuns() {
  const runs = keys("run.").map(read).filter(Boolean);
  return runs.sort((a, b) => Date.parse(b.created_at) - Date.parse(a.created_at));
}

/** @param {string} id */
export const reportPath = (id) => `/${document.body.dataset.language}/runs/${id}/`;

/**
 * Where storage is blocked, the ticket rides to the report in the fragment, which no server sees.
 * @param {string} id
 * @param {string} ticket
 */
export function openReport(id, ticket) {
  const isStored = write(`run.${id}`, read(`run.${id}`));
  location.replace(reportPath(id) + (isStored ? "" : `#ticket=${ticket}`));
}

const carriedTicket = location.hash.match(/^#ticket=(.+)/)?.[1];
// Out of the address bar at once, or sharing the link would share the run's ownership.
if (carriedTicket) history.replaceState(null, "", location.pathname);

/**
 * @param {string} id
 * @returns {string | undefined}
 */
export function ticketFor(id) {
  return read(`run.${id}`)?.ticket ?? (location.pathname.includes(id) ? carriedTicket : undefined);
}

/** @param {string} id */
export async function erase(id) {
  try {
    await request("DELETE", `runs/${id}/`, { ticket: ticketFor(id) });
  } catch (error) {
    if (!(error instanceof Problem && error.status === 404)) throw error;
  }
  remove(`run.${id}`);
}
