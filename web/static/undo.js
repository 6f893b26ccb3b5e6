// Undo and redo, with their buttons and keys, for games and drawings alike.

import { find, onActions, onKeys } from "./page.js";

/** @template Edit */
export class UndoStack {
  /** @type {Edit[]} */
  #undos = [];
  /** @type {Edit[]} */
  #redos = [];
  #undoButton = find("[data-action=undo]", HTMLElement);
  #redoButton = find("[data-action=redo]", HTMLElement);
  #apply;

  /** @param {(edit: Edit) => Edit} apply makes an edit, and returns the edit that takes it back */
  constructor(apply) {
    this.#apply = apply;
    const undo = () => this.#move(this.#undos, this.#redos);
    const redo = () => this.#move(this.#redos, this.#undos);
    onActions({ undo, redo });
    onKeys({ u: undo, Backspace: undo, "Control+z": undo, r: redo, "Control+y": redo, "Control+Z": redo });
    this.#markButtons();
  }

  clear() {
    this.#undos = [];
    this.#redos = [];
    this.#markButtons();
  }

  /** @param {Edit} undo takes back a new edit */
  push(undo) {
    this.#undos.push(undo);
    this.#redos = [];
    this.#markButtons();
  }

  /**
   * @param {Edit[]} from
   * @param {Edit[]} to
   */
  #move(from, to) {
    if (this.#undoButton.closest("[hidden]")) return; // the keys work only while the buttons show
    const edit = from.pop();
    if (edit !== undefined) to.push(this.#apply(edit));
    this.#markButtons();
  }

  #markButtons() {
    this.#undoButton.ariaDisabled = String(this.#undos.length === 0);
    this.#redoButton.ariaDisabled = String(this.#redos.length === 0);
  }
}
