// The two clocks, which tick by themselves between the server's readings.

import { byId } from "./dom.js";

/** @import { Clocks, Color } from "./types.js" */

const TICK_MS = 100;
/** Below this, a live clock turns red and shows tenths. */
const LOW_MS = 20_000;

/** @type {{ clocks: Clocks, turn: Color | null, readAt: number } | null} */
let reading = null;
let timer = 0;

/**
 * @param {Clocks | null} clocks
 * @param {Color | null} turn
 * @param {number} age How many milliseconds ago the server read them.
 */
export function setClocks(clocks, turn, age) {
  reading = clocks && { clocks, turn, readAt: performance.now() - age };
  clearInterval(timer);
  if (clocks?.ticking) timer = setInterval(draw, TICK_MS);
  draw();
}

function draw() {
  if (!reading) return;
  const { clocks, turn, readAt } = reading;
  for (const color of /** @type {const} */ (["white", "black"])) {
    const used = color === clocks.ticking ? performance.now() - readAt : 0;
    const left = Math.max(0, clocks.left[color] - used);
    const [element, text] = [byId(`clock-${color}`), face(left)];
    if (element.textContent !== text) element.textContent = text;
    element.classList.toggle("to-move", color === turn);
    element.classList.toggle("low", clocks.live && left < LOW_MS);
  }
}

/**
 * "2d 23h", "5h 07m", "9:58" or "0:07.3".
 * @param {number} left In milliseconds.
 */
function face(left) {
  const [seconds, minutes, hours] = [1000, 60_000, 3_600_000].map((it) => Math.floor(left / it));
  const twoDigits = (/** @type {number} */ count) => String(count % 60).padStart(2, "0");
  if (hours >= 24) return `${Math.floor(hours / 24)}d ${hours % 24}h`;
  if (hours >= 1) return `${hours}h ${twoDigits(minutes)}m`;
  const tenths = left < LOW_MS ? `.${Math.floor(left / 100) % 10}` : "";
  return `${minutes}:${twoDigits(seconds)}${tenths}`;
}
