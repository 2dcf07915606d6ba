/** Refuses a pack that is too large before it is sent. The server checks again. */

const input = document.querySelector("[data-max-bytes]");
if (input instanceof HTMLInputElement) {
  input.addEventListener("change", () => {
    const isTooLarge = (input.files?.[0]?.size ?? 0) > Number(input.dataset.maxBytes);
    input.setCustomValidity(isTooLarge ? "This file is over 5 MB, the most a pack may be." : "");
    input.reportValidity();
  });
}
