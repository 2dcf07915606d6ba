/** What a run's owner can do about boards: give a name, and challenge a friend. */

import { Problem, request } from "../limen/api.js";
import { byId, find, message, notify } from "../limen/page.js";
import { runId, ticket } from "../limen/report.js";
import { share } from "../limen/share.js";
import { read, write } from "../limen/storage.js";

const field = find("#name", HTMLInputElement);
const status = byId("name-status");
// The last name is only offered: nothing goes on a board without a press.
field.value ||= read("name") ?? "";

/** @param {unknown} error */
function explanation(error) {
  if (!(error instanceof Problem)) throw error;
  if (document.querySelector(`[data-message="${error.code}"]`)) return message(error.code);
  return message(error.isFinal ? "failed" : "unreachable");
}

/** The server writes the tables. If it can't be reached, the old ones stay. */
async function refreshBoards() {
  const boards = byId("boards");
  const html = await fetch(boards.dataset.source ?? "")
    .then((response) => (response.ok && !response.redirected ? response.text() : null))
    .catch(() => null);
  if (html !== null) boards.innerHTML = html.trim();
}

/** @returns {Promise<boolean>} Whether the server took it. */
async function saveName() {
  status.textContent = "";
  try {
    const run = await request("PATCH", `runs/${runId}/`, { body: { name: field.value }, ticket });
    field.value = field.defaultValue = run.name ?? "";
    field.removeAttribute("aria-invalid");
    write("name", field.value);
    status.textContent = message("name-saved");
    return true;
  } catch (error) {
    status.textContent = explanation(error);
    field.setAttribute("aria-invalid", "true");
    field.focus();
    return false;
  }
}

byId("naming").addEventListener("submit", async (event) => {
  event.preventDefault();
  if (await saveName()) await refreshBoards();
});

byId("challenge").addEventListener("click", async () => {
  if (field.value !== field.defaultValue && !(await saveName())) return;
  try {
    const { url } = await request("POST", `runs/${runId}/challenge/`, { ticket });
    await Promise.all([share(url), refreshBoards()]);
  } catch (error) {
    notify(explanation(error));
  }
});
