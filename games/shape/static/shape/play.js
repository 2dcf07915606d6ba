import { percent } from "../limen/numbers.js";
import { message } from "../limen/page.js";
import { playRecall } from "../recall/form.js";
import { settings, showFor, submitted } from "../recall/stage.js";
import { openBoard } from "./board.js";
import { outline, trace } from "./outline.js";

/** @typedef {import("./outline.js").Pose} Pose */

/** @type {import("../recall/form.js").RecallGame<Pose & import("./outline.js").Kind, Pose>} */
const game = {
  ready: () => trace("target", ""),

  show({ target, difficulty }, signal) {
    const path = outline(target, target);
    /** @param {number | null} elapsedMs */
    const draw = (elapsedMs) => trace("target", elapsedMs === null ? "" : path);
    return showFor(settings.shown_ms[difficulty], signal, draw);
  },

  async guess({ target }, signal) {
    const readPose = openBoard(target, signal);
    await submitted(signal);
    return readPose();
  },

  reveal({ target }, guess) {
    trace("target", outline(target, target));
    trace("guess", outline(target, guess));
  },

  describe: ({ overlap }) => message("overlap", { percent: percent(overlap) }),
};

playRecall(game);
