import { unlockSound } from "../limen/audio.js";
import { choose } from "../limen/input.js";
import { byId, message, show } from "../limen/page.js";
import { playGame } from "../limen/play.js";
import { soundCheck } from "../limen/sound-check.js";
import { keys, read, remove } from "../limen/storage.js";
import { writeLetters } from "./letters.js";
import { listenHere } from "./listening.js";
import { decode, fetchRecording } from "./recording.js";
import { openSheet } from "./sheet.js";
import { typeLetters } from "./typing.js";

/** If the log is refused, the letters are still there to copy. */
const unsent = Object.assign(document.createElement("p"), {
  className: "unsent",
  dir: "ltr",
  translate: false,
});
byId("trouble-detail").after(unsent);

/** A run whose recording is gone must not be resumed for ever. @param {string} ticket */
function abandon(ticket) {
  for (const key of keys("draft.")) if (read(key)?.issued.ticket === ticket) remove(key);
}

/** @param {import("../limen/play.js").Play<import("./recording.js").Stimuli>} play */
async function procedure(play) {
  const { stimuli, signal } = play;
  const sheet = openSheet(play);
  const { answers, change } = sheet;
  unsent.textContent = "";
  if (!answers.declaration) {
    const { value: declaration } = await choose(show("declaration"), signal);
    change({ declaration, way: declaration === "ears" ? "listen" : "file" });
  }
  const file = await fetchRecording(stimuli.audio_url, signal).catch((error) => {
    if (error.isFinal) abandon(play.ticket);
    throw error;
  });
  let sound;
  for (;;) {
    let letters;
    if (answers.way === "file") {
      letters = await typeLetters(file, sheet, signal);
    } else {
      if (!sound) {
        show("loading");
        sound = await decode(file);
        await soundCheck(signal);
      }
      letters = await listenHere(sound, stimuli, sheet, signal);
    }
    if (letters) {
      unsent.textContent = writeLetters(letters);
      return { declaration: answers.declaration, answers: letters };
    }
    change({ way: answers.way === "file" ? "listen" : "file" });
  }
}

// Asking again can't open a closed experiment, but a fresh page offers what there is now.
byId("retry").addEventListener("click", (event) => {
  if (byId("trouble").textContent !== message("experiment_closed")) return;
  event.stopImmediatePropagation();
  location.reload();
});

playGame(procedure, {
  onStart: unlockSound,
  resumeKey: ({ experiment }) => (experiment ? `experiment/${experiment}` : "solo"),
});
