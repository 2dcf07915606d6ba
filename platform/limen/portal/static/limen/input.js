/** Presses and choices, the same by finger, mouse and keyboard. */

import { step } from "./step.js";

/** @param {KeyboardEvent} event */
const isShortcut = (event) => event.ctrlKey || event.metaKey || event.altKey;

/**
 * Marks buttons as usable or not. `disabled` would throw the focus away.
 * @param {Iterable<Element>} buttons
 * @param {boolean} isOpen
 */
export function setOpen(buttons, isOpen) {
  for (const button of buttons) button.setAttribute("aria-disabled", String(!isOpen));
}

/**
 * Waits for one of the `button[value]`s in `root`: by a press, or a key in its `aria-keyshortcuts`.
 * @param {ParentNode} root
 * @param {AbortSignal} parent
 * @returns {Promise<{value: string, button: HTMLButtonElement, responseMs: number}>}
 */
export async function choose(root, parent) {
  const buttons = [...root.querySelectorAll("button")].filter((button) => button.value);
  const openedMs = performance.now();
  setOpen(buttons, true);
  try {
    return await step(parent, (signal) => {
      return new Promise((resolve) => {
        for (const button of buttons) {
          /** @param {Event} event */
          const pick = (event) => {
            const responseMs = Math.max(0, Math.round(event.timeStamp - openedMs));
            resolve({ value: button.value, button, responseMs });
          };
          const keys = button.getAttribute("aria-keyshortcuts")?.toLowerCase().split(" ") ?? [];
          /** @param {KeyboardEvent} event */
          const onKey = (event) => {
            if (!keys.includes(event.key.toLowerCase()) || isShortcut(event)) return;
            event.preventDefault();
            if (!event.repeat) pick(event);
          };
          button.addEventListener("click", pick, { signal });
          document.addEventListener("keydown", onKey, { signal });
        }
      });
    });
  } finally {
    setOpen(buttons, false);
  }
}

/**
 * Reports each press of a button, Space or Enter once, with the time of its own event.
 * @param {HTMLElement} button
 * @param {AbortSignal} signal
 * @param {(atMs: number) => void} onDown
 * @param {(atMs: number, wasCancelled: boolean) => void} [onUp]
 */
export function onPress(button, signal, onDown, onUp) {
  /** @type {Set<string | number>} */
  const held = new Set();
  let lastKeyOrPointerMs = Number.NEGATIVE_INFINITY;

  /** @type {(source: string | number, event: Event) => void} */
  const down = (source, event) => {
    lastKeyOrPointerMs = event.timeStamp;
    held.add(source);
    button.classList.add("pressed");
    onDown(event.timeStamp);
  };
  /** @type {(source: string | number, event: Event) => void} */
  const up = (source, event) => {
    if (!held.delete(source)) return;
    lastKeyOrPointerMs = event.timeStamp;
    if (held.size) return;
    button.classList.remove("pressed");
    onUp?.(event.timeStamp, !event.type.endsWith("up"));
  };
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const other = event.target instanceof Element && event.target.closest("a, button, input");
    if (![" ", "Enter"].includes(event.key) || isShortcut(event)) return;
    if (other && other !== button) return;
    event.preventDefault(); // no scrolling, and no click to count a second time
    if (event.type === "keyup") up(event.key, event);
    else if (!event.repeat) down(event.key, event);
  };
  /** @param {PointerEvent} event */
  const onPointer = (event) => event.button === 0 && down(event.pointerId, event);
  /** A screen reader or a switch sends a click alone. @param {MouseEvent} event */
  const onClick = (event) => {
    if (event.detail > 0 || event.timeStamp - lastKeyOrPointerMs < 100) return;
    down("click", event);
    up("click", event);
    lastKeyOrPointerMs = Number.NEGATIVE_INFINITY;
  };
  /** @param {Event} event */
  const letGo = (event) => {
    for (const source of held) up(source, event);
  };

  const options = { signal };
  document.addEventListener("keydown", onKey, options);
  document.addEventListener("keyup", onKey, options);
  button.addEventListener("pointerdown", onPointer, options);
  button.addEventListener("click", onClick, options);
  button.addEventListener("contextmenu", (event) => event.preventDefault(), options);
  addEventListener("pointerup", (event) => up(event.pointerId, event), options);
  addEventListener("pointercancel", (event) => up(event.pointerId, event), options);
  addEventListener("blur", letGo, options);
  signal.addEventListener("abort", () => button.classList.remove("pressed"));
}

/**
 * Keeps the browser out of drags on an element. Chrome would take a quick one for a fling, and
 * spend the next tap on stopping it; a slow one would open a menu.
 * @param {Element} element
 * @param {AbortSignal} signal
 */
export function claimDrags(element, signal) {
  for (const type of ["touchmove", "contextmenu"]) {
    element.addEventListener(type, (event) => event.preventDefault(), { signal });
  }
}

/** A held Enter would click through one screen after another. */
export function ignoreHeldKeys() {
  document.addEventListener("keydown", (event) => {
    const onButton = event.target instanceof HTMLButtonElement;
    if (event.repeat && onButton && event.key === "Enter") event.preventDefault();
  });
}
