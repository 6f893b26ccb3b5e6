// The rules of a game of colours, so that stepping and playing need no request.
// The server replays a game by its own rules before it stores it.

/**
 * @typedef {object} Board
 * @property {number} width
 * @property {number[]} tiles colours from 1, row after row
 * @property {number} colours
 * @property {number} [start] the tile that the flood starts from; the first by default
 */

/** @param {string} text a character a colour */
export const parseColours = (text) => Array.from(text, (name) => Number.parseInt(name, 36));

/** @param {number[]} colours */
export const formatColours = (colours) => colours.map((colour) => colour.toString(36).toUpperCase()).join("");

/** Every frame of a game, in the space of its board plus its moves. */
export class Game {
  /** @type {number[]} */
  moves = [];
  /** @type {number[]} the size of the flood at each step, from 0 */
  flooded = [];
  /** @type {number[][]} for each colour, the tiles that playing it would take */
  #waiting;
  // For each tile, the steps at which the flood first touches its region, and takes it.
  #touched;
  #joined;

  /**
   * @param {Board} board
   * @param {number[]} moves played up to the first that cannot be
   */
  constructor(board, moves) {
    this.board = board;
    this.#waiting = Array.from({ length: board.colours + 1 }, () => []);
    this.#touched = board.tiles.map(() => Infinity);
    this.#joined = board.tiles.map(() => Infinity);
    this.#touch(board.start ?? 0);
    this.#take(this.colourAt(0));
    for (const colour of moves) {
      if (this.finished || !(colour >= 1 && colour <= board.colours)) break;
      this.moves.push(colour);
      this.#take(colour);
    }
  }

  get finished() {
    return this.flooded.at(-1) === this.board.tiles.length;
  }

  /** @param {number} step */
  colourAt(step) {
    return this.moves[Math.min(step, this.moves.length) - 1] ?? this.board.tiles[this.board.start ?? 0];
  }

  /**
   * @param {number} tile
   * @param {number} step
   */
  holds(tile, step) {
    return this.#joined[tile] <= step;
  }

  /**
   * Tells whether playing a tile's colour after a step would take the tile.
   * @param {number} tile
   * @param {number} step
   */
  offers(tile, step) {
    return this.#touched[tile] <= step && !this.holds(tile, step);
  }

  /**
   * Returns what each colour, from 1, would take after a step.
   * @param {number} step
   */
  gainsAt(step) {
    const gains = Array.from({ length: this.board.colours }, () => 0);
    this.board.tiles.forEach((colour, tile) => {
      if (this.offers(tile, step)) gains[colour - 1]++;
    });
    return gains;
  }

  /** @param {number} colour */
  #take(colour) {
    const taken = this.#waiting[colour];
    this.#waiting[colour] = [];
    for (const tile of taken) {
      this.#joined[tile] = this.moves.length;
      for (const next of this.#neighbours(tile)) this.#touch(next);
    }
    this.flooded.push((this.flooded.at(-1) ?? 0) + taken.length);
  }

  /** @param {number} first a tile whose region now waits, unless it did before */
  #touch(first) {
    const colour = this.board.tiles[first];
    const region = [first];
    for (const tile of region) {
      if (this.#touched[tile] !== Infinity || this.board.tiles[tile] !== colour) continue;
      this.#touched[tile] = this.moves.length;
      this.#waiting[colour].push(tile);
      region.push(...this.#neighbours(tile));
    }
  }

  /** @param {number} tile */
  #neighbours(tile) {
    const { width, tiles } = this.board;
    const column = tile % width;
    const around = [column > 0 ? tile - 1 : -1, column < width - 1 ? tile + 1 : -1, tile - width, tile + width];
    return around.filter((next) => next >= 0 && next < tiles.length);
  }
}
