// Lets a person take over a game from any step. The moves are kept in the
// address, so a reload loses none.

import { formatColours, Game, parseColours } from "./flood.js";
import { counted, find, messageOf, onActions, onKeys, onSubmit, pageAddress, post, setQuery } from "./page.js";

/** @import { Viewer } from "./viewer.js" */

export class Play {
  #panel = find(".play", HTMLElement);
  #advice = find(".advice", HTMLElement, this.#panel);
  #form = find("form", HTMLFormElement, this.#panel);
  #animation = find("#animation", HTMLAnchorElement);
  #replayQuery = this.#animation.search;
  #viewer;
  #greedy;

  /**
   * @param {Viewer} viewer
   * @param {() => void} leave shows the replay again
   */
  constructor(viewer, leave) {
    const { board } = viewer.own.game;
    this.#viewer = viewer;
    this.#greedy = new Game(board, parseColours(this.#panel.dataset.greedy ?? ""));
    viewer.onDraw = () => this.#advice.replaceChildren();

    const undo = () => this.active && this.#show(this.#played().slice(0, -1));
    const hint = () => this.#hint();
    const stop = () => {
      if (!this.active) return;
      this.#setActive(false);
      setQuery("play", null);
      this.#offerAnimation(null);
      leave();
      viewer.timeline.go(viewer.timeline.step);
    };
    const start = () => {
      this.#show(viewer.own.game.finished && viewer.step === viewer.own.game.moves.length ? [] : this.#played());
      this.#panel.focus({ preventScroll: true });
    };
    onActions({ start, undo, hint, stop, restart: () => this.#show([]) });
    onKeys({ Backspace: undo, u: undo, "Control+z": undo, h: hint, Escape: stop });
    for (let colour = 1; colour <= board.colours; colour++) {
      onKeys({ [formatColours([colour])]: () => this.#move(colour) });
    }
    for (const control of document.querySelectorAll("[data-colour]")) {
      const colour = Number(control.getAttribute("data-colour"));
      control.addEventListener("click", () => this.#move(colour));
      for (const type of ["pointerenter", "focusin"]) control.addEventListener(type, () => viewer.preview(colour));
      for (const type of ["pointerleave", "focusout"]) control.addEventListener(type, () => viewer.preview(0));
    }
    viewer.svg.addEventListener("click", (event) => {
      const tile = viewer.tiles.tileAt(event);
      if (tile >= 0 && !viewer.own.game.holds(tile, viewer.step)) this.#move(board.tiles[tile]);
    });
    onSubmit(
      this.#form,
      () => ({ moves: formatColours(viewer.own.game.moves) }),
      ({ id }) => this.#addressOf(id),
    );

    const resumed = new URLSearchParams(location.search).get("play");
    if (resumed !== null) this.#show(parseColours(resumed));
  }

  get active() {
    return !this.#panel.hidden;
  }

  /** @param {boolean} active */
  #setActive(active) {
    this.#panel.hidden = !active;
    this.#panel.closest(".viewer")?.classList.toggle("playing", active);
  }

  #played() {
    return this.#viewer.own.game.moves.slice(0, this.#viewer.step);
  }

  /** @param {number} colour */
  #move(colour) {
    const gains = this.#viewer.own.game.gainsAt(this.#viewer.step);
    if (gains[colour - 1] > 0) {
      this.#show([...this.#played(), colour]);
    } else if (gains.some((gain) => gain > 0)) {
      if (!this.active) this.#show(this.#played());
      this.#advice.textContent = `Colour ${formatColours([colour])} does not touch the flood, so it was not played.`;
    }
  }

  /** @param {number[]} moves */
  #show(moves) {
    const game = new Game(this.#greedy.board, moves);
    this.#setActive(true);
    this.#viewer.load({ title: "Your game", game, slips: [] }, { title: "Greedy", game: this.#greedy });
    this.#viewer.timeline.go(game.moves.length);
    setQuery("play", formatColours(game.moves));
    this.#offerAnimation(game.moves);
    find(".score", HTMLElement, this.#panel).textContent = this.#score(game);
    this.#form.hidden = !game.finished;
    // Signing in leads back to the game, not to the page as it was loaded.
    const signIn = this.#form.querySelector("a");
    if (signIn) signIn.search = `${new URLSearchParams({ next: pageAddress() })}`;
  }

  /** @param {number[] | null} moves those played by hand, or null for the page's own game */
  #offerAnimation(moves) {
    const query = new URLSearchParams(this.#replayQuery);
    if (moves) {
      query.delete("game");
      query.set("moves", formatColours(moves));
    }
    this.#animation.search = `${query}`;
    this.#animation.hidden = moves?.length === 0;
  }

  /** @param {Game} game */
  #score({ moves, finished }) {
    const target = this.#greedy.moves.length;
    const done = `Flooded in ${counted(moves.length, "move")}`;
    if (!finished) return `${counted(moves.length, "move")} so far. Greedy takes ${target}: can you do it in fewer?`;
    if (moves.length === target) return `${done}: level with greedy.`;
    if (moves.length < target) return `${done}: you beat greedy by ${target - moves.length}!`;
    return `${done}: greedy takes ${moves.length - target} fewer.`;
  }

  async #hint() {
    const url = this.#panel.dataset.hints;
    if (!url) return;
    if (!this.active) this.#show(this.#played());
    const moves = formatColours(this.#played());
    this.#advice.textContent = "Thinking…";
    const hint = await post(url, { moves }).catch((error) => ({ message: messageOf(error) }));
    if (!this.active || moves !== formatColours(this.#played())) return;
    this.#advice.textContent = hint.message;
    this.#viewer.preview(hint.colour ?? 0);
  }

  /** @param {number} id of a saved game */
  #addressOf(id) {
    const judgement = new URLSearchParams(location.search).get("judgement");
    return `?${new URLSearchParams({ ...(judgement && { judgement }), game: String(id) })}`;
  }
}
