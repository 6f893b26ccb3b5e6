// A person's lines and crosses, kept as a draft.

import { Draft } from "./draft.js";
import { UndoStack } from "./undo.js";

/** @typedef {"line" | "cross" | undefined} Mark */
/** @typedef {[segment: string, mark: Mark]} Change */

export class Marks {
  /** @type {Map<string, Mark>} */
  #marks;
  /** @type {UndoStack<Change[]>} */
  #undo = new UndoStack((changes) => this.#apply(changes));
  /** @type {Change[]} what takes back the newest edit */
  #newest = [];
  #original;
  draft;
  /** Called after each edit. */
  onChange = () => {};

  /**
   * @param {string} key names the board
   * @param {string[]} lines those that it came with
   */
  constructor(key, lines) {
    this.draft = new Draft(`marks:${key}`);
    this.#original = lines;
    const kept = this.draft.latest();
    this.draft.take(kept);
    this.#marks = new Map(kept ? JSON.parse(kept.text) : lines.map((segment) => [segment, "line"]));
  }

  /** Whether the marks differ from the lines that the board came with. */
  get changed() {
    return this.#marks.size !== this.#original.length || this.#original.some((segment) => this.at(segment) !== "line");
  }

  /** @param {string} segment */
  at(segment) {
    return this.#marks.get(segment);
  }

  /** @param {Mark} mark */
  all(mark) {
    return [...this.#marks.keys()].filter((segment) => this.at(segment) === mark);
  }

  /** @param {Change[]} changes */
  edit(changes) {
    this.#newest = this.#apply(changes);
    this.#undo.push(this.#newest);
  }

  /**
   * Adds to the newest edit, so that one undo takes back both.
   * @param {Change[]} changes
   */
  extend(changes) {
    this.#newest.unshift(...this.#apply(changes));
  }

  /** Goes back to the lines that the board came with. This too can be undone. */
  reset() {
    /** @type {Map<string, Mark>} */
    const changes = new Map([...this.#marks.keys()].map((segment) => [segment, undefined]));
    for (const segment of this.#original) changes.set(segment, "line");
    this.edit([...changes]);
  }

  /** Drops the draft. */
  forget() {
    this.draft.write("");
  }

  /**
   * @param {Change[]} changes
   * @returns {Change[]} what takes them back
   */
  #apply(changes) {
    const before = changes.map(([segment]) => /** @type {Change} */ ([segment, this.at(segment)]));
    for (const [segment, mark] of changes) {
      if (mark) this.#marks.set(segment, mark);
      else this.#marks.delete(segment);
    }
    this.draft.write(this.changed ? JSON.stringify([...this.#marks]) : "");
    this.onChange();
    return before;
  }
}
