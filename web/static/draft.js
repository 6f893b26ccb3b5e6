// Work on a board that the archive has not stored. The browser keeps it, so the
// page can be left in any way and the work taken up again.

export class Draft {
  #key;
  #atRisk = false;

  /** @param {string} key names the board and the kind of work */
  constructor(key) {
    this.#key = key;
    window.addEventListener("beforeunload", (event) => this.#atRisk && event.preventDefault());
  }

  /** Returns the draft, or "" if there is none. */
  read() {
    try {
      return localStorage.getItem(this.#key) ?? "";
    } catch {
      return ""; // storage is turned off
    }
  }

  /**
   * Keeps a draft. If storage is full or turned off, the browser asks before it leaves the page.
   * @param {string} text "" for none
   */
  write(text) {
    try {
      if (text) localStorage.setItem(this.#key, text);
      else localStorage.removeItem(this.#key);
      this.#atRisk = false;
    } catch {
      this.#atRisk = text !== "";
    }
  }
}
