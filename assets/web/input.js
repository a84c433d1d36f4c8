// Choosing a move on the board: by drag, by two taps or by keyboard.

import { roleOf } from "./board.js";
import { closest, speak } from "./dom.js";
import { PromotionPicker } from "./promotion.js";

/** @import { Board } from "./board.js" */
/** @import { Choices, LegalMove, Square } from "./types.js" */

/**
 * @typedef {object} Handlers
 * @property {(move: LegalMove, dropped?: Square) => void} onMove
 * @property {(words: string) => void} onAttempt A move that is not listed, for the server to explain.
 * @property {(from: Square, to: Square) => void} [onPremove]
 * @property {() => void} onTouch The player has pressed the board, whatever comes of it.
 */

/** A press that moves fewer pixels than this is a tap. */
const DRAG_DISTANCE = 4;
/** A click this soon after a pointer was released belongs to that press. */
const CLICK_DELAY_MS = 400;
/** @type {Record<string, [number, number] | undefined>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class MoveInput {
  #board;
  #handlers;
  #picker;
  /** @type {Choices | null} */
  #choices = null;
  #isPremove = false;
  /** @type {Square | null} */
  #selected = null;
  /** @type {{ from: Square, start: PointerEvent, hasMoved: boolean, wasSelected: boolean } | null} */
  #drag = null;
  #releasedAt = -Infinity;
  /** The one square at which the Tab key stops. */
  #cursor;

  /**
   * @param {Board} board
   * @param {Handlers} handlers
   */
  constructor(board, handlers) {
    this.#board = board;
    this.#handlers = handlers;
    this.#picker = new PromotionPicker(board);
    this.#cursor = board.element(board.orientation === "white" ? "e2" : "e7");
    this.#cursor.tabIndex = 0;

    const { grid } = board;
    grid.addEventListener("pointerdown", (event) => this.#press(event));
    grid.addEventListener("pointermove", (event) => this.#dragTo(event));
    grid.addEventListener("pointerup", (event) => this.#release(event));
    grid.addEventListener("pointercancel", () => this.#endDrag());
    // With the focus off the board, the arrow keys step through the moves.
    grid.addEventListener("mousedown", (event) => event.preventDefault());
    // The click that follows a tap would land on a promotion picker that the tap has opened.
    grid.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
    // A quick drag would otherwise count as a fling, and the next tap would only stop that.
    grid.addEventListener("touchmove", (event) => this.#drag && event.preventDefault(), {
      passive: false,
    });
    // Screen readers and voice control send a click with no pointer.
    grid.addEventListener("click", (event) => {
      const square = closest(event, "[data-square]")?.dataset.square;
      if (square && event.timeStamp - this.#releasedAt > CLICK_DELAY_MS) this.#tap(square);
    });
    grid.addEventListener("keydown", (event) => this.#key(event));
    grid.addEventListener("focusin", (event) => {
      this.#cursor.tabIndex = -1;
      this.#cursor = closest(event, "[data-square]") ?? this.#cursor;
      this.#cursor.tabIndex = 0;
    });
  }

  /**
   * Says what may be done now. A selected piece stays selected if it may still move.
   * @param {Choices | null} choices
   * @param {boolean} [isPremove]
   */
  allow(choices, isPremove = false) {
    if (JSON.stringify(choices) !== JSON.stringify(this.#choices)) this.#picker.close();
    [this.#choices, this.#isPremove] = [choices, isPremove];
    this.#board.mark("movable", Object.keys(choices?.reach ?? {}));
    this.#select(this.#selected);
    if (!this.#selected) this.#endDrag();
  }

  /** @param {Square | null} square It is selected only if its piece may be moved. */
  #select(square) {
    this.#selected = square && this.#choices?.reach[square] ? square : null;
    this.#board.mark("selected", [this.#selected]);
    this.#board.mark("target", this.#targets());
  }

  #targets() {
    if (!this.#selected || !this.#choices) return [];
    if (this.#isPremove) return this.#choices.reach[this.#selected];
    return this.#choices.moves.filter(({ from }) => from === this.#selected).map(({ to }) => to);
  }

  /**
   * Whether tapping `square` is meant to move the selected piece. Any other tap lets go of it.
   * @param {Square} square
   */
  #isAimedAt(square) {
    const reach = this.#choices?.reach ?? {};
    const looksPossible = reach[this.#selected ?? ""]?.includes(square) && !reach[square];
    return looksPossible || this.#targets().includes(square);
  }

  /** @param {Square} square */
  #tap(square) {
    this.#handlers.onTouch();
    if (this.#isAimedAt(square)) return this.#moveTo(square);
    this.#select(square === this.#selected ? null : square);
    if (!this.#selected) return;
    const targets = [...new Set(this.#targets())].join(", ") || "nowhere";
    speak(`The ${roleOf(this.#board.pieceOn(square))} on ${square} can go to ${targets}.`);
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const square = this.#board.squareUnder(event);
    if (!square || !event.isPrimary) return;
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    this.#handlers.onTouch();
    if (event.button !== 0) return this.#select(null);
    if (this.#isAimedAt(square)) return void this.#moveTo(square);
    const wasSelected = square === this.#selected;
    this.#select(square);
    if (!this.#selected) return;
    this.#drag = { from: square, start: event, hasMoved: false, wasSelected };
    this.#board.grid.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #dragTo(event) {
    const drag = this.#drag;
    if (!drag || !event.isPrimary) return;
    const { clientX: x, clientY: y } = event;
    drag.hasMoved ||= Math.hypot(x - drag.start.clientX, y - drag.start.clientY) > DRAG_DISTANCE;
    if (!drag.hasMoved) return;
    const element = this.#board.element(drag.from);
    const { left, top, width } = element.getBoundingClientRect();
    element.style.setProperty("--drag", `${x - left - width / 2}px ${y - top - width / 2}px`);
    this.#board.mark("dragged", [drag.from]);
    const over = this.#board.squareUnder(event);
    this.#board.mark("over", over && this.#targets().includes(over) ? [over] : []);
  }

  /** @param {PointerEvent} event */
  #release(event) {
    this.#releasedAt = event.timeStamp;
    const [drag, square] = [this.#drag, this.#board.squareUnder(event)];
    if (!drag || !event.isPrimary) return;
    this.#endDrag();
    if (square && square !== drag.from) this.#moveTo(square, true);
    else if (!square || drag.wasSelected) this.#select(null);
  }

  #endDrag() {
    this.#drag = null;
    this.#board.mark("dragged", []);
    this.#board.mark("over", []);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const [square, step] = [this.#cursor.dataset.square ?? "", STEPS[event.key]];
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (step) {
      const [column, row] = this.#board.placeOf(square);
      this.#board.element(this.#board.squareIn(column + step[0], row + step[1]) ?? square).focus();
    } else if (event.key === "Enter" || event.key === " ") {
      this.#tap(square);
    } else if (event.key === "Escape") {
      this.#handlers.onTouch();
      this.#select(null);
    } else {
      return;
    }
    event.preventDefault();
  }

  /**
   * @param {Square} to
   * @param {boolean} [isDropped]
   */
  async #moveTo(to, isDropped = false) {
    const [from, isTarget] = [this.#selected ?? "", this.#targets().includes(to)];
    const moves = this.#choices?.moves.filter((move) => move.from === from && move.to === to) ?? [];
    this.#select(null);
    if (this.#isPremove) {
      if (isTarget) this.#handlers.onPremove?.(from, to);
    } else if (moves.length === 0) {
      this.#handlers.onAttempt(`${roleOf(this.#board.pieceOn(from))} from ${from} to ${to}`);
    } else if (moves.length === 1) {
      this.#handlers.onMove(moves[0], isDropped ? to : undefined);
    } else {
      const hadFocus = document.activeElement === this.#cursor;
      const move = await this.#picker.ask(moves);
      if (hadFocus) this.#cursor.focus();
      if (move) this.#handlers.onMove(move);
    }
  }
}
