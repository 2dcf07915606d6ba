/** The list of a player's runs as a file. Later versions must go on reading this format. */

const FORMAT = "limen-runs";
const VERSION = 1;
const MAX_BYTES = 20_000_000;

/** @typedef {import("./own-runs.js").OwnRun} OwnRun */

/** @param {OwnRun[]} runs */
export function saveFile(runs) {
  const text = JSON.stringify({ format: FORMAT, version: VERSION, runs }, null, 1);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  link.download = `limen-runs-${new Date().toISOString().slice(0, 10)}.json`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * An editor may have saved it again as UTF-16, with or without a byte-order mark.
 * @param {Uint8Array} bytes
 */
function decode(bytes) {
  let encoding = "utf-8";
  if (bytes[0] === 0xff || bytes[1] === 0) encoding = "utf-16le";
  if (bytes[0] === 0xfe || bytes[0] === 0) encoding = "utf-16be";
  return new TextDecoder(encoding).decode(bytes);
}

/** @param {any} run */
function isRun(run) {
  const texts = [run?.id, run?.ticket, run?.game, run?.mode, run?.created_at];
  return (
    texts.every((text) => typeof text === "string") &&
    /^[\da-f-]{36}$/.test(run.id) &&
    /^[\w.:-]+$/.test(run.ticket) &&
    Number.isFinite(Date.parse(run.created_at)) &&
    Number.isFinite(run.figure ?? 0)
  );
}

/**
 * @param {Blob} file
 * @returns {Promise<OwnRun[] | null>} Null for anything but a whole list of runs.
 */
export async function readFile(file) {
  if (file.size > MAX_BYTES) return null;
  try {
    const { format, version, runs } = JSON.parse(decode(new Uint8Array(await file.arrayBuffer())));
    return format === FORMAT && version === VERSION && runs.every(isRun) ? runs : null;
  } catch {
    return null;
  }
}
