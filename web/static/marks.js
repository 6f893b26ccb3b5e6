// A person's lines and crosses, with undo. The browser keeps them, so a puzzle
// can be left and taken up again.

/** @typedef {"line" | "cross" | undefined} Mark */
/** @typedef {[segment: string, mark: Mark]} Change */

export class Marks {
  /** @type {Map<string, Mark>} */
  #marks;
  /** @type {Change[][]} what takes back each edit */
  #past = [];
  #original;
  #key;
  /** Called after each edit. */
  onChange = () => {};

  /**
   * @param {string} key names the board
   * @param {string[]} lines those that it came with
   */
  constructor(key, lines) {
    this.#key = `marks:${key}`;
    this.#original = lines;
    const kept = this.#load();
    this.resumed = kept !== null;
    this.#marks = new Map(kept ?? lines.map((segment) => [segment, "line"]));
  }

  /** @param {string} segment */
  at(segment) {
    return this.#marks.get(segment);
  }

  /** @param {Mark} mark */
  all(mark) {
    return [...this.#marks.keys()].filter((segment) => this.at(segment) === mark);
  }

  /**
   * @param {Change[]} changes
   * @param {boolean} [joined] whether undo takes them back with the edit before
   */
  edit(changes, joined = false) {
    const before = changes.map(([segment]) => /** @type {Change} */ ([segment, this.at(segment)]));
    this.#past.push(joined ? [...before, ...(this.#past.pop() ?? [])] : before);
    this.#apply(changes);
  }

  undo() {
    this.#apply(this.#past.pop() ?? []);
  }

  /** Goes back to the lines that the board came with. This too can be undone. */
  reset() {
    /** @type {Map<string, Mark>} */
    const changes = new Map([...this.#marks.keys()].map((segment) => [segment, undefined]));
    for (const segment of this.#original) changes.set(segment, "line");
    this.edit([...changes]);
  }

  /** Drops the browser's copy. */
  forget() {
    this.#store(null);
  }

  /** @param {Change[]} changes */
  #apply(changes) {
    for (const [segment, mark] of changes) {
      if (mark) this.#marks.set(segment, mark);
      else this.#marks.delete(segment);
    }
    const untouched = this.#marks.size === this.#original.length && this.#original.every((s) => this.at(s) === "line");
    this.#store(untouched ? null : JSON.stringify([...this.#marks]));
    this.onChange();
  }

  /** @returns {Change[] | null} */
  #load() {
    try {
      return JSON.parse(localStorage.getItem(this.#key) ?? "null");
    } catch {
      return null; // storage is turned off
    }
  }

  /** @param {string | null} text */
  #store(text) {
    try {
      if (text) localStorage.setItem(this.#key, text);
      else localStorage.removeItem(this.#key);
    } catch {
      // Storage is full or turned off: the work lasts as long as the page.
    }
  }
}
