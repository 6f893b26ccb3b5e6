// The replay of a game that is part of another page, such as an attempt's.

import { loadWithBeside } from "./beside.js";
import { Game, parseColours } from "./flood.js";
import { offerKeys } from "./page.js";
import { Viewer } from "./viewer.js";

const element = document.querySelector(".viewer.game");
if (element instanceof HTMLElement) {
  const { title = "", width, colours, start, tiles = "", moves = "" } = element.dataset;
  const board = { width: Number(width), colours: Number(colours), start: Number(start), tiles: parseColours(tiles) };
  const own = { title, game: new Game(board, parseColours(moves)), slips: [] };
  loadWithBeside(new Viewer(own), own);
  offerKeys();
}
