// The sounds of moves, which are made here and need no files, and the button that mutes them.

import { byId } from "./dom.js";

/** Each note is its frequency in hertz, its start and its length in seconds. */
const SOUNDS = {
  move: [[260, 0, 0.07]],
  turn: [
    [330, 0, 0.07],
    [590, 0.06, 0.14],
  ],
  end: [
    [520, 0, 0.16],
    [390, 0.14, 0.3],
  ],
};

const button = byId("sound");
/** @type {AudioContext | null} */
let audio = null;

// A browser may be set to refuse storage, and the choice then lasts until the page is left.
try {
  button.ariaPressed = localStorage.getItem("sound") ?? "true";
  button.addEventListener("click", () => localStorage.setItem("sound", toggle()));
} catch {
  button.addEventListener("click", toggle);
}

// A browser allows sound only once the page has been touched.
for (const name of ["pointerup", "keydown"]) {
  addEventListener(name, () => void (audio ??= new AudioContext()).resume());
}

function toggle() {
  return (button.ariaPressed = String(button.ariaPressed !== "true"));
}

/** @param {keyof typeof SOUNDS} name */
export function play(name) {
  if (button.ariaPressed !== "true" || audio?.state !== "running") return;
  for (const [frequency, delay, length] of SOUNDS[name]) {
    const start = audio.currentTime + delay;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio, { gain: 0.25 });
    volume.gain.setValueAtTime(0.25, start).exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}
