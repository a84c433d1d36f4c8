// Showing positions on the board that the server has made.

import { byId } from "./dom.js";

/** @import { Color, Placement, Position, Square } from "./types.js" */

const SLIDE_MS = 170;
/** @type {Record<string, string>} */
const ROLES = { P: "pawn", N: "knight", B: "bishop", R: "rook", Q: "queen", K: "king" };

/**
 * "knight" for `wN`.
 * @param {string} piece
 */
export function roleOf(piece) {
  return ROLES[piece[1]];
}

export class Board {
  root = byId("board");
  grid = /** @type {HTMLElement} */ (this.root.firstElementChild);
  /** @type {Map<Square, HTMLElement>} */
  #squares = new Map();

  constructor() {
    for (const element of this.grid.querySelectorAll("div")) {
      if (element.dataset.square) this.#squares.set(element.dataset.square, element);
    }
  }

  /** @param {Square} square */
  element(square) {
    return /** @type {HTMLElement} */ (this.#squares.get(square));
  }

  /** @param {Square} square */
  pieceOn(square) {
    return this.element(square).dataset.piece ?? "";
  }

  get orientation() {
    return /** @type {Color} */ (this.root.dataset.orientation);
  }

  /** The elements are put in the other order, so that a screen reader meets them as they are seen. */
  flip() {
    const focused = document.activeElement;
    for (const parent of [this.grid, ...this.grid.children]) {
      parent.append(...[...parent.children].reverse());
    }
    this.root.dataset.orientation = this.orientation === "white" ? "black" : "white";
    if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  }

  /**
   * The column and the row of a square, from the top left of the screen.
   * @param {Square} square
   * @returns {[number, number]}
   */
  placeOf(square) {
    const [file, rank] = [square.charCodeAt(0) - "a".charCodeAt(0), Number(square[1]) - 1];
    return this.orientation === "white" ? [file, 7 - rank] : [7 - file, rank];
  }

  /**
   * @param {number} column
   * @param {number} row
   * @returns {Square | null}
   */
  squareIn(column, row) {
    return this.grid.children[row]?.children[column]?.getAttribute("data-square") ?? null;
  }

  /** @param {MouseEvent} event */
  squareUnder({ clientX, clientY }) {
    const { left, top, width } = this.grid.getBoundingClientRect();
    const index = (/** @type {number} */ offset) => Math.floor((8 * offset) / width);
    return this.squareIn(index(clientX - left), index(clientY - top));
  }

  /**
   * Gives the class `name` to these squares and to no others.
   * @param {string} name
   * @param {readonly (Square | null | undefined)[]} squares
   */
  mark(name, squares) {
    for (const [square, element] of this.#squares) {
      if (element.classList.contains(name) === squares.includes(square)) continue;
      element.classList.toggle(name);
      this.#describe(square);
    }
  }

  /**
   * @param {Position} position
   * @param {Square} [dropped] A piece was put here by hand, so it does not slide.
   */
  show({ pieces, last, check }, dropped) {
    /** @type {Placement} */
    const left = {};
    const changed = [...this.#squares.keys()].filter(
      (it) => this.pieceOn(it) !== (pieces[it] ?? ""),
    );
    for (const square of changed) {
      left[square] = this.pieceOn(square);
      if (pieces[square]) this.element(square).dataset.piece = pieces[square];
      else delete this.element(square).dataset.piece;
      this.#describe(square);
    }
    for (const to of changed.filter((square) => pieces[square])) {
      const from = changed.find((square) => left[square] === pieces[to]);
      if (!from) continue;
      delete left[from];
      if (to !== dropped) this.#slide(from, to);
    }
    this.mark("moved", last ?? []);
    this.mark("check", [check]);
  }

  /**
   * @param {Square} from
   * @param {Square} to
   */
  #slide(from, to) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const [[fromX, fromY], [toX, toY]] = [this.placeOf(from), this.placeOf(to)];
    const start = `${100 * (fromX - toX)}% ${100 * (fromY - toY)}%`;
    this.element(to).animate(
      { translate: [start, "0 0"], zIndex: [4, 4] },
      { duration: SLIDE_MS, easing: "ease-out", pseudoElement: "::after" },
    );
  }

  /** @param {Square} square */
  #describe(square) {
    const [element, piece] = [this.element(square), this.pieceOn(square)];
    const has = (/** @type {string} */ name) => element.classList.contains(name);
    const words = [
      square,
      piece ? `${piece[0] === "w" ? "white" : "black"} ${roleOf(piece)}` : "empty",
      has("check") && "in check",
      has("selected") && "selected",
      has("target") && "possible move",
      has("premove") && "premove",
    ];
    element.ariaLabel = words.filter(Boolean).join(", ");
  }
}
