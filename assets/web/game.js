// The page of a game. The server's last update says how it stands; this adds what only the page
// knows: the position being looked at, a move on its way, and a premove.

import { clearMessage, closeQuestion, onButton, showMessage } from "./actions.js";
import { press } from "./api.js";
import { Arrows } from "./arrows.js";
import { Board } from "./board.js";
import { setClocks } from "./clocks.js";
import { showClubLink } from "./club-link.js";
import { byId, closest, onTypedMove, speak } from "./dom.js";
import { MoveInput } from "./input.js";
import { follow } from "./live.js";
import { markPly, onNavigation } from "./move-list.js";
import { play } from "./sound.js";
import { nextUndone, noteLine } from "./undone.js";

/** @import { Answer, GameState, LegalMove, Diagram, Ply, Square } from "./types.js" */

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const title = document.title;
const board = new Board();
const arrows = new Arrows(board);
const input = new MoveInput(board, {
  onMove: makeMove,
  onAttempt: sendMove,
  onPremove(from, to) {
    premove = [from, to];
    speak(`Premove from ${from} to ${to}.`);
    draw();
  },
  onTouch() {
    premove = diagram = null;
    clearMessage();
    // A player who touches a past position wants the present one.
    if (game?.seat) viewed = null;
    draw();
  },
});

/** @type {GameState | null} */
let game = null;
/** The ply on the board, unless that is the last. @type {number | null} */
let viewed = null;
/** A move that is shown, but not yet in an update. @type {LegalMove | null} */
let sent = null;
/** @type {[Square, Square] | null} */
let premove = null;
/** What the last answer drew, such as why a move is illegal. @type {Diagram | null} */
let diagram = null;
let isAnalysing = false;
/** The last `shown_button` that was pressed. */
let reported = "";
/** What to say if the player's own offer goes away, and has changed nothing. */
let ifDeclined = "";
/** The words of the prompt that waits for the player. */
let asked = "";

function analysis() {
  return isAnalysing ? game?.analysis : null;
}

/** @param {boolean} isWanted */
function setAnalysing(isWanted) {
  // A piece that was picked up on one board must not be played on the other.
  if (isWanted !== isAnalysing) input.allow(null);
  isAnalysing = isWanted;
}

/** @param {GameState | null} state */
function analysedPlies(state) {
  if (!state?.analysis) return [];
  return [...state.plies.slice(0, state.analysis.shared), ...state.analysis.plies];
}

function isOwnTurn() {
  return Boolean(game?.seat && game.seat.color === game.turn);
}

/** @param {Square} [dropped] */
function draw(dropped) {
  if (!game) return;
  const { seat } = game;
  const shared = analysis()?.shared ?? game.plies.length;
  const plies = analysis() ? analysedPlies(game) : game.plies;
  const index = viewed ?? plies.length - 1;
  const { last, check, remark } = plies[index];
  const pieces = Object.assign({}, ...plies.slice(0, index + 1).map((ply) => ply.changes));
  if (sent && viewed === null) {
    board.show({ pieces: { ...pieces, ...sent.changes }, last: [sent.from, sent.to] }, dropped);
  } else {
    board.show({ pieces, last, check });
  }
  board.mark("premove", premove ?? []);
  board.mark("marked", diagram?.marks ?? []);

  const isPresent = viewed === null && !sent;
  const hint = isPresent && !isAnalysing ? seat?.hint : null;
  arrows.show([remark?.[1], hint, ...(diagram?.arrows ?? [])].filter((arrow) => !!arrow));
  if (isPresent && isAnalysing) input.allow(analysis()?.choices ?? null);
  else if (!isPresent || !seat) input.allow(null);
  else input.allow(isOwnTurn() || seat.may_premove ? seat.choices : null, !isOwnTurn());

  markPly(Math.min(index, shared - 1), remark?.[0] ?? "");
  main.classList.toggle("seated", seat !== null);
  main.classList.toggle("past", viewed !== null);
  main.classList.toggle("analysing", isAnalysing);
  const news = document.querySelector(".prompt a") ? "Your next game is on · " : "";
  document.title = (isOwnTurn() && !sent ? "Your move · " : news) + title;
}

/**
 * @param {LegalMove} move
 * @param {Square} [dropped]
 */
function makeMove(move, dropped) {
  sent = move;
  play("move");
  draw(dropped);
  void sendMove(move.uci);
}

/**
 * @param {string} text
 * @returns {Promise<boolean>} Whether it was taken.
 */
async function sendMove(text) {
  const [button, move] = [(analysis() ?? game?.seat)?.move_button, sent];
  if (!button) return false;
  ifDeclined = "";
  const answer = await press(button, text);
  if (!answer.is_done && sent === move) sent = null;
  showAnswer(answer);
  return answer.ok;
}

/** @param {Answer} answer */
function showAnswer(answer) {
  showMessage(answer);
  diagram = answer.diagram ?? null;
  draw();
}

/** Starts the player's clock, once they can see that it is their move. */
async function reportShown() {
  const button = game?.seat?.shown_button;
  if (!button) reported = "";
  if (!button || button === reported || sent || document.hidden) return;
  reported = button;
  await press(button);
}

/**
 * @param {GameState} next
 * @param {number} age
 */
function update(next, age) {
  const previous = game;
  game = next;
  if (!next.analysis) setAnalysing(false);
  setClocks(next.clocks, next.turn, age);
  if (previous && next.rematch && !previous.rematch) return location.assign(next.rematch);
  if (previous && previous.revision !== next.revision) noticeChange(previous, next);
  else noticeAnalysis(analysedPlies(previous), analysedPlies(next));
  noticePrompt(previous, next);
  const hint = next.seat?.hint;
  if (hint && !previous?.seat?.hint) speak(`Hint: ${hint.from} to ${hint.to}.`);
  draw();
  if (premove && isOwnTurn()) playPremove(...premove);
  void reportShown();
}

/**
 * @param {GameState} previous
 * @param {GameState} next
 */
function noticeChange(previous, next) {
  const isLonger = next.plies.length > previous.plies.length;
  const isShorter = next.plies.length < previous.plies.length;
  // A message is about the position in which it was shown.
  if (isLonger || isShorter || next.turn === null) clearMessage();
  if (next.turn === null) closeQuestion();
  if (next.turn === null) play("end");
  else if (isOwnTurn()) play("turn");
  else if (!sent) play("move");
  if (isLonger) speak(next.plies[next.plies.length - 1].spoken);
  if (isShorter) speak(`A move was taken back.${premove ? " Your premove is cancelled." : ""}`);
  if (!isLonger || next.turn === null) premove = null;
  if (previous.seat || !isLonger) viewed = null;
  // On a live clock, a player must not be left looking at another board.
  if (next.clocks?.live) setAnalysing(false);
  sent = diagram = null;
  arrows.clearDrawn();
}

/**
 * @param {Ply[]} before
 * @param {Ply[]} after
 */
function noticeAnalysis(before, after) {
  if (before.length === after.length) return;
  sent = null;
  noteLine(before, after);
  if (isAnalysing) speak(after[after.length - 1].spoken);
}

/**
 * Sounds for a prompt that is new, and says so if the player's own offer has gone.
 * @param {GameState | null} previous
 * @param {GameState} next
 */
function noticePrompt(previous, next) {
  const prompt = /** @type {HTMLElement | null} */ (document.querySelector(".prompt"));
  const question = prompt?.querySelector("template") ? "" : (prompt?.textContent ?? "");
  if (previous && question && question !== asked) play("turn");
  asked = question;
  const hasEnded = Boolean(previous?.turn && !next.turn);
  const isShorter = next.plies.length < (previous?.plies.length ?? 0);
  if (ifDeclined && !prompt && !hasEnded && !isShorter) showMessage({ ok: true, html: ifDeclined });
  ifDeclined = prompt?.querySelector("template")?.innerHTML ?? "";
}

/**
 * A pawn becomes a queen. A premove that is no longer legal is dropped.
 * @param {Square} from
 * @param {Square} to
 */
function playPremove(from, to) {
  premove = null;
  const move = game?.seat?.choices.moves.find(
    (it) => it.from === from && it.to === to && (it.promotion ?? "Q").endsWith("Q"),
  );
  if (move) makeMove(move);
  else draw();
}

/** @param {number} ply */
function view(ply) {
  if (!game) return;
  const last = game.plies.length - 1;
  viewed = ply >= last ? null : Math.max(ply, 0);
  premove = diagram = null;
  setAnalysing(false);
  arrows.clearDrawn();
  speak(game.plies[viewed ?? last].spoken);
  draw();
}

onNavigation({
  onJump: view,
  onStep(plies) {
    if (!isAnalysing) return view((viewed ?? (game?.plies.length ?? 0) - 1) + plies);
    if (plies < 0) return byId("undo").click();
    const move = nextUndone(analysis()?.choices);
    if (move && !sent) makeMove(move);
  },
});
onTypedMove(sendMove);
onButton(async (button) => {
  ifDeclined = "";
  // "Play" on the private board goes back to the game.
  if (button.startsWith("move ")) setAnalysing(false);
  showAnswer(await press(button));
});
showClubLink();
byId("flip").addEventListener("click", () => {
  board.flip();
  main.dataset.orientation = board.orientation;
  arrows.redraw();
});
document.addEventListener("click", async (event) => {
  const wanted = closest(event, "[data-analyse]")?.dataset.analyse;
  if (!wanted || sent || !game?.analysis) return;
  // A finished game is analysed from the position being looked at, and Close goes back to it.
  const isOver = game.turn === null;
  const { move_button, shared } = game.analysis;
  if (isOver && wanted === "on") {
    const answer = await press(`${move_button} ply:${viewed ?? game.plies.length - 1}`);
    if (!answer.ok) return showAnswer(answer);
  }
  viewed = isOver && wanted === "off" && shared < game.plies.length ? shared - 1 : null;
  premove = null;
  setAnalysing(wanted === "on");
  draw();
  byId(isAnalysing ? "analysis" : "actions").focus({ preventScroll: true });
});
document.addEventListener("visibilitychange", reportShown);
follow(`${location.pathname}/events`, {
  onUpdate: ({ game }, age) => game && update(game, age),
  staysOpenHidden: () => Boolean(game?.seat),
});
