// Shows a game, and another beside it, at one step.

import { Graph } from "./graph.js";
import { describe, listMoves, showChoice, showSlip } from "./moves.js";
import { counted, find } from "./page.js";
import { Tiles } from "./tiles.js";
import { Timeline } from "./timeline.js";

/** @import { Game } from "./flood.js" */

/**
 * @typedef {object} Own the game that the list and the table speak of
 * @property {string} title
 * @property {Game} game
 * @property {number[]} slips its moves that lose ground
 */

/**
 * @typedef {object} Beside the game that it is compared with
 * @property {string} title
 * @property {Game} game
 * @property {Tiles} [tiles] its board; without one it is only on the graph
 */

export class Viewer {
  timeline = new Timeline((step, from) => this.#draw(step, from));
  #graph = new Graph(this.timeline);
  /** @type {Beside | null} */
  #beside = null;
  #wentToSlip = false;
  /** Called after each change of step or of game. */
  onDraw = () => {};

  /** @param {Own} own the game that the server drew */
  constructor(own) {
    this.own = own;
    this.svg = find(".stage .board", SVGSVGElement);
    this.tiles = new Tiles(this.svg, own.game.board);
  }

  /** The step of the own game, which may end before the one beside it does. */
  get step() {
    return Math.min(this.timeline.step, this.own.game.moves.length);
  }

  /**
   * Changes the games. The timeline draws them when it next moves or refreshes.
   * @param {Own} own
   * @param {Beside | null} beside
   */
  load(own, beside) {
    listMoves(own.game, this.own.game, own.slips);
    this.own = own;
    this.#beside = beside;
    const [length, besideLength] = [own.game.moves.length, beside?.game.moves.length ?? 0];
    this.timeline.last = Math.max(length, beside?.tiles ? besideLength : 0);
    this.#graph.plot(own, beside, Math.max(length, besideLength));
    find(".stage h2", HTMLElement).textContent = own.title;
    find(".stage .length", HTMLElement).textContent = counted(length, "move");
  }

  /**
   * Picks out the tiles that a colour would take next, or none for 0.
   * @param {number} colour
   */
  preview(colour) {
    const { game } = this.own;
    const { step } = this;
    const taken = (/** @type {number} */ tile) => game.board.tiles[tile] === colour && game.offers(tile, step);
    this.tiles.preview(colour ? (tile) => game.holds(tile, step) || taken(tile) : null);
  }

  /**
   * Goes to the choice before the nearest move that loses ground, round the ends if need be.
   * @param {1 | -1} direction
   */
  goToSlip(direction) {
    const slips = direction > 0 ? this.own.slips : [...this.own.slips].reverse();
    // The page opens on the choice for move 1, which the first jump must not pass over.
    const shown = this.step > 0 || this.#wentToSlip ? this.step + 1 : 0;
    const slip = slips.find((move) => (move - shown) * direction > 0) ?? slips[0];
    if (!slip) return;
    this.#wentToSlip = true;
    this.timeline.go(slip - 1);
    find("#slip", HTMLElement).scrollIntoView({ block: "nearest" });
    this.svg.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {number} step
   * @param {number} from
   */
  #draw(step, from) {
    const duration = step === from + 1 ? Math.min(450, this.timeline.interval * 0.8) : 0;
    this.tiles.show(this.own.game, step, duration);
    this.#beside?.tiles?.show(this.#beside.game, step, duration);
    this.preview(0);
    this.#graph.mark(step);
    showChoice(this.own.game, this.step);
    showSlip(this.own, this.#beside, this.step);
    this.onDraw();
    return describe(this.own.game, this.step, this.own.slips);
  }
}
