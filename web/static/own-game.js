// The moves that a person has played, kept as a draft until they are saved.

import { Draft } from "./draft.js";
import { UndoStack } from "./undo.js";

export class OwnGame {
  /** A character for each move. */
  moves = "";
  /** @type {UndoStack<string>} */
  #undo;
  draft;

  /**
   * @param {string} key names the board
   * @param {() => void} onUndo called after an undo or a redo
   */
  constructor(key, onUndo) {
    this.draft = new Draft(`game:${key}`);
    this.#undo = new UndoStack((moves) => {
      const before = this.moves;
      this.moves = moves;
      this.keep();
      onUndo();
      return before;
    });
  }

  /**
   * Turns to another game, and leaves the draft of the last as it is. A game that is
   * a draft already goes on as that one.
   * @param {string} moves
   */
  begin(moves) {
    this.draft.take(this.draft.all().find(({ text }) => text === moves));
    this.moves = "";
    this.#undo.clear();
    this.set(moves);
  }

  /**
   * Changes the game. Undo takes back added moves one by one, and brings back a
   * replaced game whole.
   * @param {string} moves
   * @returns {number} the length of the game that this replaced, or 0 if it only added moves
   */
  set(moves) {
    const before = this.moves;
    this.moves = moves;
    if (!moves.startsWith(before)) {
      this.#undo.push(before);
      return before.length;
    }
    for (let length = before.length; length < moves.length; length++) this.#undo.push(moves.slice(0, length));
    return 0;
  }

  /** Makes this game the draft. */
  keep() {
    this.draft.write(this.moves);
  }

  /** Drops the draft. */
  forget() {
    this.draft.write("");
  }
}
