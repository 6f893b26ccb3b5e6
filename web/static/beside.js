// The game that the server draws beside a page's own.

import { Game, parseColours } from "./flood.js";
import { find } from "./page.js";
import { Tiles } from "./tiles.js";

/**
 * Loads a page's game into its viewer, with the one beside it if there is one.
 * @param {import("./viewer.js").Viewer} viewer
 * @param {{title: string, game: Game, slips: number[]}} own
 */
export function loadWithBeside(viewer, own) {
  const beside = document.querySelector(".beside[data-moves]");
  if (beside instanceof HTMLElement) {
    const { title = "", moves = "", slips = "" } = beside.dataset;
    const { board } = own.game;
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
