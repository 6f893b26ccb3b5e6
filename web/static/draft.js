// Work on a board that the archive has not stored. The browser keeps it, so the
// page can be left in any way and the work taken up again.
//
// A board may have several drafts. A page writes only to the one that it began or
// was told to take up, and begins another if a second tab has changed that one.

/**
 * @typedef {object} Kept
 * @property {string} key
 * @property {string} text
 * @property {boolean} isOwn false for one begun while signed out, which anyone at this browser may take up
 */

const account = document.documentElement.dataset.account;

export class Draft {
  #name;
  #ownName;
  /** @type {Kept | undefined} as this page last read or wrote it */
  #current;
  #atRisk = false;

  /** @param {string} name names the board and the kind of work */
  constructor(name) {
    this.#name = name;
    this.#ownName = account ? `${account}/${name}` : name;
    window.addEventListener("beforeunload", (event) => this.#atRisk && event.preventDefault());
  }

  /**
   * Returns the drafts that this person may take up, newest first.
   * @returns {Kept[]}
   */
  all() {
    try {
      return Object.entries(localStorage)
        .map(([key, text]) => ({ key, text, isOwn: key.startsWith(this.#ownName) }))
        .filter(({ key, isOwn }) => isOwn || key.startsWith(this.#name))
        .sort((a, b) => b.key.localeCompare(a.key));
    } catch {
      return []; // storage is turned off
    }
  }

  /** Returns the drafts besides the one that this page is working on. */
  others() {
    return this.all().filter(({ key }) => key !== this.#current?.key);
  }

  /** Returns the draft that this tab last worked on, or else the person's newest. */
  latest() {
    const all = this.all();
    return all.find(({ key }) => key === sessionStorage.getItem(this.#name)) ?? all.find(({ isOwn }) => isOwn);
  }

  /**
   * Goes on with a draft, and leaves the last as it is.
   * @param {Kept | undefined} kept undefined to begin another
   */
  take(kept) {
    this.#current = kept;
    if (kept) sessionStorage.setItem(this.#name, kept.key);
  }

  /**
   * Keeps the work. If storage is full or turned off, the browser asks before it leaves the page.
   * @param {string} text "" for none
   */
  write(text) {
    try {
      const old = this.#current && isUnchanged(this.#current) ? this.#current : undefined;
      const key = old?.isOwn ? old.key : `${this.#ownName}/${Date.now()}-${Math.random()}`;
      if (text) localStorage.setItem(key, text);
      if (old && (!text || !old.isOwn)) discard(old);
      this.take(text ? { key, text, isOwn: true } : undefined);
      this.#atRisk = false;
    } catch {
      this.#atRisk = text !== "";
    }
  }
}

/** @param {Kept} kept */
const isUnchanged = ({ key, text }) => localStorage.getItem(key) === text;

/**
 * Drops a draft, unless another tab has changed it since it was read.
 * @param {Kept} kept
 */
export function discard(kept) {
  if (isUnchanged(kept)) localStorage.removeItem(kept.key);
}
