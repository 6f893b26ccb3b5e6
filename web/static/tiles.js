// Redraws the flood on a board that package picture drew.

import { find } from "./page.js";
import { UNIT } from "./places.js";

/** @import { Board, Game } from "./flood.js" */

const calm = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Returns a colour's small tile in the table of gains, which is the palette.
 * @param {number} colour
 */
export const chip = (colour) => find(`.gains [data-colour="${colour}"] svg`, SVGSVGElement);

export class Tiles {
  #svg;
  #flood;
  #width;
  #height;
  /** @type {Animation | undefined} */
  #spreading;

  /**
   * @param {SVGSVGElement} svg
   * @param {Board} board
   */
  constructor(svg, board) {
    this.#svg = svg;
    this.#flood = find(".flood", SVGGElement, svg);
    this.#width = board.width;
    this.#height = board.tiles.length / board.width;
  }

  /**
   * @param {Game} game
   * @param {number} step
   * @param {number} duration of the spread from the start, in milliseconds; 0 for none
   */
  show(game, step, duration) {
    this.#spreading?.finish();
    if (duration > 0 && step <= game.moves.length && !calm.matches) this.#spread(duration, game.board.start ?? 0);

    const holds = (/** @type {number} */ tile) => game.holds(tile, step);
    const [fill, ink] = chip(game.colourAt(step)).children;
    const area = find(".area", SVGPathElement, this.#flood);
    area.setAttribute("d", this.#area(holds));
    area.setAttribute("fill", fill.getAttribute("fill") ?? "");
    const outline = this.#outline(holds);
    for (const path of this.#flood.querySelectorAll(".outline")) path.setAttribute("d", outline);

    const characters = this.#flood.querySelector(".characters");
    if (!characters) return;
    const held = [...game.board.tiles.keys()].filter(holds);
    const baseline = UNIT / 2 + 0.35 * Number(characters.getAttribute("font-size"));
    const text = document.createElementNS("http://www.w3.org/2000/svg", "text");
    text.setAttribute("x", held.map((tile) => (tile % this.#width) * UNIT + UNIT / 2).join(" "));
    text.setAttribute("y", held.map((tile) => Math.floor(tile / this.#width) * UNIT + baseline).join(" "));
    text.textContent = ink.textContent.repeat(held.length);
    characters.setAttribute("fill", ink.getAttribute("fill") ?? "");
    characters.replaceChildren(text);
  }

  /**
   * Dims all but the chosen tiles, or nothing for null.
   * @param {((tile: number) => boolean) | null} chosen
   */
  preview(chosen) {
    find(".preview", SVGPathElement, this.#svg).setAttribute("d", chosen ? this.#area((tile) => !chosen(tile)) : "");
  }

  /**
   * Returns the tile at a point, or -1.
   * @param {number[]} point in cells
   */
  tileAt(point) {
    const [column, row] = point.map(Math.floor);
    return this.#within(row, column) ? row * this.#width + column : -1;
  }

  /**
   * Leaves a copy of the flood in place, and uncovers the next one over it.
   * @param {number} duration
   * @param {number} start the tile to spread from
   */
  #spread(duration, start) {
    const before = /** @type {Element} */ (this.#flood.cloneNode(true));
    before.removeAttribute("class");
    this.#flood.before(before);
    const [column, row] = [start % this.#width, Math.floor(start / this.#width)];
    const origin = start === 0 ? "0 0" : `${(100 * column) / this.#width}% ${(100 * row) / this.#height}%`;
    const clipPath = [`circle(0% at ${origin})`, `circle(145% at ${origin})`];
    this.#spreading = this.#flood.animate({ clipPath }, { duration, easing: "ease-out" });
    this.#spreading.finished.then(() => before.remove());
  }

  /**
   * @param {number} row
   * @param {number} column
   */
  #within(row, column) {
    return row >= 0 && row < this.#height && column >= 0 && column < this.#width;
  }

  /** @param {(tile: number) => boolean} chosen */
  #area(chosen) {
    let path = "";
    for (let row = 0; row < this.#height; row++) {
      path += runs(
        this.#width,
        (column) => chosen(row * this.#width + column),
        (from, length) => `M${from} ${row * UNIT}h${length}v${UNIT}h-${length}z`,
      );
    }
    return path;
  }

  /** @param {(tile: number) => boolean} chosen */
  #outline(chosen) {
    /** @type {(row: number, column: number) => boolean} */
    const inside = (row, column) => this.#within(row, column) && chosen(row * this.#width + column);
    let path = "";
    for (let row = 0; row <= this.#height; row++) {
      path += runs(
        this.#width,
        (column) => inside(row - 1, column) !== inside(row, column),
        (from, length) => `M${from} ${row * UNIT}h${length}`,
      );
    }
    for (let column = 0; column <= this.#width; column++) {
      path += runs(
        this.#height,
        (row) => inside(row, column - 1) !== inside(row, column),
        (from, length) => `M${column * UNIT} ${from}v${length}`,
      );
    }
    return path;
  }
}

/**
 * Joins a piece of path for each longest run of chosen cells. A piece is told
 * where its run starts, and its length, in the picture's units.
 * @param {number} cells
 * @param {(cell: number) => boolean} chosen
 * @param {(from: number, length: number) => string} piece
 */
function runs(cells, chosen, piece) {
  let path = "";
  for (let i = 0; i < cells; i++) {
    const from = i;
    while (i < cells && chosen(i)) i++;
    if (i > from) path += piece(from * UNIT, (i - from) * UNIT);
  }
  return path;
}
