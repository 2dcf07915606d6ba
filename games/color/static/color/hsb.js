/** @typedef {{h: number, s: number, b: number}} Hsb */

/**
 * The very steps of the server's `hsb_to_rgb`, so that the screen gets the bytes that are scored.
 * @param {Hsb} color
 */
export function hsbToRgb({ h, s, b }) {
  return [300, 180, 60].map((offset) => {
    const angle = (h + offset) % 360;
    const fade = Math.max(0, Math.min(angle, 240 - angle, 60));
    return Math.floor((255 * b * (6000 - s * fade)) / 600_000 + 0.5 + 1e-11);
  });
}

/** @param {Hsb} color */
export function hex(color) {
  const bytes = hsbToRgb(color).map((byte) => byte.toString(16).padStart(2, "0"));
  return `#${bytes.join("")}`;
}
