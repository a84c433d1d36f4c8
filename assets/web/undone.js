// The moves that were taken back on the private board, which the next step forward plays again.

/** @import { Choices, Ply } from "./types.js" */

/** The next to play comes first. @type {Ply[]} */
let undone = [];

/**
 * @param {Pick<Ply, "changes"> | undefined} one
 * @param {Pick<Ply, "changes"> | undefined} other
 */
function isSame(one, other) {
  return JSON.stringify(one?.changes) === JSON.stringify(other?.changes);
}

/**
 * Notes that the private board's line has changed. Any move but the next undone one forgets them.
 * @param {Ply[]} before
 * @param {Ply[]} after
 */
export function noteLine(before, after) {
  if (after.length <= before.length) undone = [...before.slice(after.length), ...undone];
  else undone = isSame(after[before.length], undone[0]) ? undone.slice(1) : [];
}

/** @param {Choices | undefined} choices */
export function nextUndone(choices) {
  return choices?.moves.find((move) => isSame(move, undone[0]));
}
