import { number } from "../limen/numbers.js";
import { byId, find, message } from "../limen/page.js";
import { playRecall } from "../recall/form.js";
import { timeHold } from "./hold.js";
import { showInterval } from "./lamp.js";

/** @type {(ms: number, signed?: boolean) => string} */
const seconds = (ms, signed) => message("seconds", { number: number(ms / 1000, 2, { signed }) });

/** @type {import("../recall/form.js").RecallGame<{ms: number}, {ms: number}>} */
const game = {
  show: ({ target }, signal) => showInterval(target.ms, signal),

  guess: async (_round, signal) => ({ ms: await timeHold(signal) }),

  reveal({ target }, guess) {
    for (const [id, { ms }] of Object.entries({ "target-length": target, "guess-length": guess })) {
      byId(id).style.setProperty("--share", String(ms / Math.max(target.ms, guess.ms)));
      find("dd", HTMLElement, byId(id)).textContent = seconds(ms);
    }
  },

  describe: (result) => seconds(result.error_ms, true),
};

playRecall(game);
