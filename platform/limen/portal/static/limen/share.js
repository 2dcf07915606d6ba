import { ask, find, message, notify } from "./page.js";

/**
 * By the system's share sheet, else the clipboard, else a box to copy from.
 * @param {string} url
 */
export async function share(url) {
  try {
    return await navigator.share({ title: document.title, url });
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return;
  }
  try {
    await navigator.clipboard.writeText(url);
    notify(message("copied"));
  } catch {
    // Neither exists on a plain http address.
    const box = find("#share-link", HTMLInputElement);
    box.value = url;
    ask("share-box");
    box.select();
  }
}
