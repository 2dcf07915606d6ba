/** Sharing a report, and what only its owner can do. */

import { erase, ticketFor } from "./own-runs.js";
import { ask, byId, message, notify } from "./page.js";
import { share } from "./share.js";

export const runId = byId("report").dataset.run ?? "";
/** Undefined for anyone but the run's owner. */
export const ticket = ticketFor(runId);

for (const element of document.querySelectorAll(ticket ? "[data-owner]" : "[data-guest]")) {
  element.removeAttribute("hidden");
}

byId("share").addEventListener("click", () => share(byId("share").dataset.url ?? location.href));

byId("erase").addEventListener("click", async () => {
  if ((await ask("confirm-erase")) !== "erase") return;
  try {
    await erase(runId);
    location.replace(byId("erase").dataset.next ?? "/");
  } catch {
    notify(message("unreachable"));
  }
});
