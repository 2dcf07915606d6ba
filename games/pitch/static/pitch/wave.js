/** A tone drawn as a wave, in an SVG with the viewBox "0 -10 100 20". */

const POINTS = 200;

/**
 * @param {SVGPathElement} path
 * @param {number} hz Higher tones are drawn tighter.
 */
export function drawWave(path, hz) {
  const cycles = Math.sqrt(hz) / 3;
  const points = Array.from({ length: POINTS + 1 }, (_, index) => {
    const share = index / POINTS;
    const swell = Math.sin(Math.PI * share) ** 2;
    const y = 10 * swell * Math.sin(2 * Math.PI * cycles * (share - 0.5));
    return `${(100 * share).toFixed(1)} ${y.toFixed(2)}`;
  });
  path.setAttribute("d", `M${points.join("L")}`);
}
