// Stepping through a game: its list of moves, the buttons and keys for that, and the review's graph.

import { byId, closest } from "./dom.js";

/** @type {Record<string, string | undefined>} */
const BUTTON_FOR_KEY = {
  ArrowLeft: "back",
  ArrowRight: "forward",
  Home: "first",
  End: "last",
  f: "flip",
};

/**
 * @param {object} handlers
 * @param {(ply: number) => void} handlers.onJump
 * @param {(plies: number) => void} handlers.onStep
 */
export function onNavigation({ onJump, onStep }) {
  byId("first").addEventListener("click", () => onJump(0));
  byId("back").addEventListener("click", () => onStep(-1));
  byId("forward").addEventListener("click", () => onStep(1));
  byId("last").addEventListener("click", () => onJump(Infinity));
  byId("moves").addEventListener("click", (event) => {
    const ply = closest(event, "[data-ply]")?.dataset.ply;
    if (ply) onJump(Number(ply));
  });
  document.addEventListener("keydown", (event) => {
    const button = BUTTON_FOR_KEY[event.key];
    const isTaken = event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey;
    if (!button || isTaken || closest(event, "input, dialog")) return;
    event.preventDefault();
    byId(button).click();
  });
  for (const name of /** @type {const} */ (["pointerdown", "pointermove"])) {
    byId("review").addEventListener(name, (event) => {
      const graph = closest(event, "#graph");
      if (!graph || event.buttons !== 1) return;
      const { left, width } = graph.getBoundingClientRect();
      const share = (event.clientX - left) / width;
      onJump(Number(graph.dataset.first) + Math.round(share * Number(graph.dataset.length)));
    });
  }
}

/**
 * Marks the position that the board shows.
 * @param {number} ply
 * @param {string} remark What the review or the notes say of the move that led to it.
 */
export function markPly(ply, remark) {
  const list = byId("moves");
  const [before, current] = ["[aria-current]", `[data-ply="${ply}"]`].map(
    (selector) => /** @type {HTMLElement | null} */ (list.querySelector(selector)),
  );
  if (current !== before) {
    before?.removeAttribute("aria-current");
    current?.setAttribute("aria-current", "step");
    // `scrollIntoView` would move the whole page too.
    list.scrollTo(
      current ? current.offsetLeft + (current.offsetWidth - list.clientWidth) / 2 : 0,
      current ? current.offsetTop + (current.offsetHeight - list.clientHeight) / 2 : 0,
    );
  }
  document.getElementById("remark")?.replaceChildren(remark);
  const graph = document.getElementById("graph");
  if (!graph) return;
  const x = `${(100 * (ply - Number(graph.dataset.first))) / Number(graph.dataset.length)}%`;
  byId("cursor").setAttribute("x1", x);
  byId("cursor").setAttribute("x2", x);
}
