// The page for puzzles. Each answer brings the board, the words and the buttons that come next.

import { clearMessage, onButton, showMessage } from "./actions.js";
import { press } from "./api.js";
import { Arrows } from "./arrows.js";
import { Board } from "./board.js";
import { byId, fill, onTypedMove } from "./dom.js";
import { MoveInput } from "./input.js";
import { play } from "./sound.js";

/** @import { Answer, LegalMove, Diagram, Square } from "./types.js" */

/** How long the solver's move stands before the reply to it, or before it goes back. */
const PAUSE_MS = 350;

const board = new Board();
const arrows = new Arrows(board);
const input = new MoveInput(board, {
  onMove: makeMove,
  onAttempt: sendMove,
  onTouch: clearMessage,
});

/** @type {Diagram | null} */
let shown = null;
/** @type {Answer["open"]} */
let open = null;

/**
 * @param {LegalMove} move
 * @param {Square} [dropped]
 */
function makeMove(move, dropped) {
  const pieces = { ...shown?.pieces, ...move.changes };
  board.show({ pieces, last: [move.from, move.to] }, dropped);
  board.mark("marked", []);
  arrows.show([]);
  play("move");
  void sendMove(move.uci);
}

/** @param {string} text */
async function sendMove(text) {
  if (!open) return false;
  input.allow(null);
  const pause = new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  const [answer] = await Promise.all([press(open.move_button, text, "/puzzle"), pause]);
  showAnswer(answer);
  if (answer.ok && !answer.open) play("end");
  return answer.ok;
}

/** @param {Answer} answer */
function showAnswer(answer) {
  // A retry that had arrived the first time brings no board.
  if (answer.ok && !answer.diagram) return void pressButton("puzzle");
  if (answer.ok && answer.diagram) {
    clearMessage();
    const { orientation } = answer.diagram;
    // A board that the solver has flipped stays so until the side to move changes.
    if (orientation !== shown?.orientation && orientation !== board.orientation) board.flip();
    [shown, open] = [answer.diagram, answer.open];
    Object.assign(byId("verdict"), { textContent: shown.headline, className: shown.kind });
    fill(byId("task"), answer.html);
  } else {
    showMessage(answer);
  }
  if (shown) board.show(shown);
  board.mark("marked", answer.diagram?.marks ?? []);
  arrows.clearDrawn();
  arrows.show(answer.diagram?.arrows ?? []);
  input.allow(open?.choices ?? null);
}

/** @param {string} button */
async function pressButton(button) {
  showAnswer(await press(button, undefined, "/puzzle"));
}

onTypedMove(sendMove);
onButton(pressButton);
byId("flip").addEventListener("click", () => {
  board.flip();
  arrows.redraw();
});
void pressButton(location.hash === "#daily" ? "puzzle daily" : "puzzle");
history.replaceState(null, "", location.pathname);
