// The page of a case that is a game.

import { Game, parseColours } from "./flood.js";
import { find, offerKeys, onActions, onKeys } from "./page.js";
import { Play } from "./play.js";
import { followSearch } from "./search.js";
import { Tiles } from "./tiles.js";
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
function showReplay() {
  const beside = document.querySelector(".beside[data-moves]");
  if (beside instanceof HTMLElement) {
    const { title = "", moves = "", slips = "" } = beside.dataset;
    const tiles = new Tiles(find(".board", SVGSVGElement, beside), board);
    viewer.load(
      { ...own, slips: slips.split(" ").filter(Boolean).map(Number) },
      { title, game: new Game(board, parseColours(moves)), tiles },
    );
  } else {
    viewer.load(own, null);
  }
  viewer.timeline.refresh();
}

showReplay();
const play = new Play(viewer, showReplay);
followSearch(() => play.active || showReplay());
onKeys({ n: () => viewer.goToSlip(1), p: () => viewer.goToSlip(-1) });
onActions({ slip: () => viewer.goToSlip(1) });
offerKeys();
