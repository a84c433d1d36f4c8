// Arrows and rings over the board: the server's, and those drawn with the right mouse button.

/** @import { Board } from "./board.js" */
/** @import { Arrow } from "./types.js" */

/** In squares: half the width of the shaft, and half the width and the length of the head. */
const [SHAFT, HEAD, HEAD_LENGTH] = [0.085, 0.26, 0.42];

export class Arrows {
  #board;
  /** @type {Arrow[]} */
  #given = [];
  /** @type {Arrow[]} */
  #drawn = [];
  /** @type {Arrow | null} */
  #drawing = null;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
    const { grid } = board;
    grid.addEventListener("contextmenu", (event) => event.preventDefault());
    grid.addEventListener("pointerdown", (event) => {
      const from = board.squareUnder(event);
      if (event.button !== 2 || !from) return this.clearDrawn();
      this.#drawing = { from, to: from, tone: event.shiftKey ? "bad" : "good" };
      grid.setPointerCapture(event.pointerId);
    });
    grid.addEventListener("pointermove", (event) => {
      if (!this.#drawing) return;
      this.#drawing.to = board.squareUnder(event) ?? this.#drawing.to;
      this.redraw();
    });
    grid.addEventListener("pointerup", () => this.#finish());
  }

  /** @param {Arrow[]} arrows */
  show(arrows) {
    this.#given = arrows;
    this.redraw();
  }

  clearDrawn() {
    this.#drawn = [];
    this.redraw();
  }

  redraw() {
    const all = [...this.#given, ...this.#drawn, ...(this.#drawing ? [this.#drawing] : [])];
    this.#board.root.querySelector(".arrows")?.replaceChildren(...all.map((it) => this.#shape(it)));
  }

  /** Drawing an arrow a second time removes it. */
  #finish() {
    const arrow = this.#drawing;
    if (!arrow) return;
    const others = this.#drawn.filter(({ from, to }) => from !== arrow.from || to !== arrow.to);
    this.#drawn = others.length < this.#drawn.length ? others : [...others, arrow];
    this.#drawing = null;
    this.redraw();
  }

  /** @param {Arrow} arrow */
  #shape({ from, to, tone }) {
    const [[x, y], [toX, toY]] = [this.#board.placeOf(from), this.#board.placeOf(to)];
    const name = from === to ? "circle" : "polygon";
    const shape = document.createElementNS("http://www.w3.org/2000/svg", name);
    const [length, degrees] = [
      Math.hypot(toX - x, toY - y),
      (Math.atan2(toY - y, toX - x) * 180) / Math.PI,
    ];
    const neck = length - HEAD_LENGTH;
    const half = [
      [0.2, SHAFT],
      [neck, SHAFT],
      [neck, HEAD],
    ];
    const outline = [...half, [length, 0], ...half.map(([along, out]) => [along, -out]).reverse()];
    if (from === to) shape.setAttribute("r", "0.45");
    else shape.setAttribute("points", outline.join(" "));
    shape.setAttribute("class", tone);
    shape.setAttribute("transform", `translate(${x + 0.5} ${y + 0.5}) rotate(${degrees})`);
    return shape;
  }
}
