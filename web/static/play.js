// Lets a person take over a game from any step. The address holds the game on
// show, and a draft holds it when play or the page is left.

import { setQuery } from "./address.js";
import { gameDownloads } from "./downloads.js";
import { offerDrafts } from "./draft-offers.js";
import { formatColours, Game, parseColours } from "./flood.js";
import { OwnGame } from "./own-game.js";
import { counted, find, messageOf, onActions, onKeys, onSubmit, post } from "./page.js";
import { onTap } from "./places.js";

/** @import { Viewer } from "./viewer.js" */

export class Play {
  #panel = find(".play", HTMLElement);
  #advice = find(".advice", HTMLElement, this.#panel);
  #form = find("form", HTMLFormElement, this.#panel);
  #own = new OwnGame(this.#panel.dataset.key ?? "", () => this.#show());
  #viewer;
  #greedy;
  #drawOffers = offerDrafts(
    this.#own.draft,
    (moves) => `game of ${counted(moves.length, "move")}`,
    ({ text }) => this.#enter(text),
  );

  /**
   * @param {Viewer} viewer
   * @param {() => void} leave shows the replay again
   */
  constructor(viewer, leave) {
    this.#viewer = viewer;
    this.#greedy = new Game(viewer.own.game.board, parseColours(this.#panel.dataset.greedy ?? ""));
    const updateDownloads = gameDownloads();
    viewer.onDraw = () => {
      this.#advice.replaceChildren();
      updateDownloads(this.active ? this.#own.moves : null, viewer.step);
    };
    this.#bindActions(leave);
    this.#bindColours();
    onSubmit(
      this.#form,
      async () => ({ moves: this.#own.moves }),
      ({ id }) => {
        this.#own.forget();
        return addressOfSaved(id);
      },
    );

    const query = new URLSearchParams(location.search);
    const linked = new Game(this.#greedy.board, parseColours(query.get("play") ?? ""));
    const step = Number(query.get("step") || linked.moves.length);
    if (query.has("play")) this.#open(formatColours(linked.moves), step);
    else this.#setActive(false);
  }

  get active() {
    return !this.#panel.hidden;
  }

  /** @param {() => void} leave */
  #bindActions(leave) {
    const viewer = this.#viewer;
    const hint = () => this.#hint();
    const stop = () => {
      if (!this.active) return;
      this.#own.draft.take(undefined);
      this.#setActive(false);
      setQuery("play", null);
      leave();
      viewer.timeline.go(viewer.timeline.step);
    };
    const atEnd = () => viewer.own.game.finished && viewer.step === viewer.own.game.moves.length;
    onActions({
      start: () => this.#enter(atEnd() ? "" : this.#played()),
      restart: () => this.#play(""),
      hint,
      stop,
    });
    onKeys({ h: hint, Escape: stop });
  }

  /** @param {string} moves */
  #enter(moves) {
    this.#open(moves);
    this.#panel.focus({ preventScroll: true });
  }

  #bindColours() {
    const viewer = this.#viewer;
    const { board } = this.#greedy;
    for (let colour = 1; colour <= board.colours; colour++) {
      onKeys({ [formatColours([colour])]: () => this.#move(colour) });
    }
    for (const control of document.querySelectorAll("[data-colour]")) {
      const colour = Number(control.getAttribute("data-colour"));
      control.addEventListener("click", () => this.#move(colour));
      for (const type of ["pointerenter", "focusin"]) control.addEventListener(type, () => viewer.preview(colour));
      for (const type of ["pointerleave", "focusout"]) control.addEventListener(type, () => viewer.preview(0));
    }
    onTap(viewer.svg, (point) => {
      const tile = viewer.tiles.tileAt(point);
      if (tile >= 0 && !viewer.own.game.holds(tile, viewer.step)) this.#move(board.tiles[tile]);
    });
  }

  /**
   * Shows the panel, or else offers to resume the games that are kept.
   * @param {boolean} active
   */
  #setActive(active) {
    this.#panel.hidden = !active;
    this.#panel.closest(".viewer")?.classList.toggle("playing", active);
    if (!active) this.#drawOffers();
  }

  /** Returns the moves up to the step on show. */
  #played() {
    return formatColours(this.#viewer.own.game.moves.slice(0, this.#viewer.step));
  }

  /** @param {number} colour */
  #move(colour) {
    const gains = this.#viewer.own.game.gainsAt(this.#viewer.step);
    const name = formatColours([colour]);
    const moves = this.#played() + name;
    if (gains[colour - 1] > 0) {
      // Repeating a move of one's own game keeps the moves after it.
      if (this.active && this.#own.moves.startsWith(moves)) this.#show(moves.length);
      else this.#play(moves);
    } else if (gains.some((gain) => gain > 0)) {
      if (!this.active) this.#open(this.#played());
      this.#advice.textContent = `Colour ${name} does not touch the flood, so it was not played.`;
    }
  }

  /** @param {string} moves */
  #play(moves) {
    this.#open(moves);
    this.#own.keep();
  }

  /**
   * Shows a game. During play it takes the place of the last; otherwise it is a new one.
   * @param {string} moves
   * @param {number} [step]
   */
  #open(moves, step) {
    if (!this.active) this.#own.begin(moves);
    const replaced = this.#own.set(moves);
    this.#show(step);
    const warning = `This replaces your game of ${counted(replaced, "move")}. Undo brings it back.`;
    find(".replaced", HTMLElement, this.#panel).textContent = replaced > 0 ? warning : "";
  }

  #show(step = this.#own.moves.length) {
    const game = new Game(this.#greedy.board, parseColours(this.#own.moves));
    this.#setActive(true);
    setQuery("play", this.#own.moves);
    this.#viewer.load({ title: "Your game", game, slips: [] }, { title: "Greedy", game: this.#greedy });
    this.#viewer.timeline.go(step);
    find(".score", HTMLElement, this.#panel).textContent = score(game, this.#greedy.moves.length);
    find(".replaced", HTMLElement, this.#panel).textContent = "";
    this.#form.hidden = !game.finished;
  }

  async #hint() {
    const url = this.#panel.dataset.hints;
    if (!url) return;
    if (!this.active) this.#open(this.#played());
    const moves = this.#played();
    this.#advice.textContent = "Thinking…";
    const hint = await post(url, { moves }).catch((error) => ({ message: messageOf(error) }));
    if (!this.active || moves !== this.#played()) return;
    this.#advice.textContent = hint.message;
    this.#viewer.preview(hint.colour ?? 0);
  }
}

/**
 * @param {Game} game
 * @param {number} target how many moves greedy takes
 */
function score({ moves, finished }, target) {
  const done = `Flooded in ${counted(moves.length, "move")}`;
  if (!finished) return `${counted(moves.length, "move")} so far. Greedy takes ${target}: can you do it in fewer?`;
  if (moves.length === target) return `${done}: level with greedy.`;
  if (moves.length < target) return `${done}: you beat greedy by ${target - moves.length}!`;
  return `${done}: greedy takes ${moves.length - target} fewer.`;
}

/** @param {number} id of a saved game */
function addressOfSaved(id) {
  const judgement = new URLSearchParams(location.search).get("judgement");
  return `?${new URLSearchParams({ ...(judgement && { judgement }), game: String(id) })}`;
}
