// Asking what a pawn is to become.

import { roleOf } from "./board.js";

/** @import { Board } from "./board.js" */
/** @import { LegalMove } from "./types.js" */

/** From the pawn's new square inwards. */
const ORDER = "QNRB";

export class PromotionPicker {
  #board;
  #element;
  /** @type {((choice: LegalMove | null) => void) | null} */
  #resolve = null;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
    this.#element = /** @type {HTMLElement} */ (board.root.querySelector(".promotion"));
    this.#element.addEventListener("click", () => this.close());
    this.#element.addEventListener("keydown", (event) => {
      if (event.key === "Escape") this.close();
    });
  }

  /**
   * @param {LegalMove[]} moves The same step, with each new piece.
   * @returns {Promise<LegalMove | null>} Null if the player cancels.
   */
  ask(moves) {
    const rank = (/** @type {LegalMove} */ move) => ORDER.indexOf(move.promotion?.[1] ?? "");
    const buttons = moves
      .toSorted((one, other) => rank(one) - rank(other))
      .map((move) => {
        const button = document.createElement("button");
        button.className = move.promotion ?? "";
        button.ariaLabel = `Promote to ${roleOf(button.className)}`;
        button.addEventListener("click", () => this.close(move));
        return button;
      });
    const [column, row] = this.#board.placeOf(moves[0].to);
    this.#element.style.setProperty("--column", String(column));
    this.#element.classList.toggle("upwards", row > 0);
    this.#element.replaceChildren(...buttons);
    this.#element.hidden = false;
    buttons[0].focus({ preventScroll: true });
    return new Promise((resolve) => (this.#resolve = resolve));
  }

  /** @param {LegalMove | null} choice */
  close(choice = null) {
    this.#element.hidden = true;
    this.#resolve?.(choice);
    this.#resolve = null;
  }
}
