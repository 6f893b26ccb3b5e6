// The page of a case that is a game.

import { loadWithBeside } from "./beside.js";
import { Game, parseColours } from "./flood.js";
import { find, offerKeys, onActions, onKeys } from "./page.js";
import { Play } from "./play.js";
import { followSearch } from "./search.js";
import { Viewer } from "./viewer.js";

const { dataset } = find(".viewer", HTMLElement);
const board = {
  width: Number(dataset.width),
  colours: Number(dataset.colours),
  tiles: parseColours(dataset.tiles ?? ""),
};
const own = { title: dataset.title ?? "", game: new Game(board, parseColours(dataset.moves ?? "")), slips: [] };
const viewer = new Viewer(own);

/** Shows the page's game, beside the one that the server compares it with. */
const showReplay = () => loadWithBeside(viewer, own);

showReplay();
const play = new Play(viewer, showReplay);
followSearch(() => play.active || showReplay());
onKeys({ n: () => viewer.goToSlip(1), p: () => viewer.goToSlip(-1) });
onActions({ slip: () => viewer.goToSlip(1) });
offerKeys();
