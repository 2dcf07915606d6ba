/** The report is the same for everyone, so its owner's salt is fetched with their ticket. */

import { request } from "../limen/api.js";
import { byId, message, notify } from "../limen/page.js";
import { runId, ticket } from "../limen/report.js";

if (ticket) {
  request("GET", `runs/${runId}/`, { ticket }).then(
    (run) => {
      byId("salt").textContent = run.result.salt;
      byId("salt-box").hidden = false;
    },
    () => notify(message("unreachable")),
  );
}
