// Makes the links that download a picture give what the page now shows.

import { find } from "./page.js";

/** Returns a function that points the links at a game and a step. The server draws them. */
export function gameDownloads() {
  const animation = find("#animation", HTMLAnchorElement);
  const picture = find("#picture", HTMLAnchorElement);
  const replayQuery = animation.search;
  /**
   * @param {string | null} moves those played by hand, or null for the page's own game
   * @param {number} step
   */
  return (moves, step) => {
    const query = new URLSearchParams(replayQuery);
    if (moves !== null) {
      query.delete("game");
      query.set("moves", moves);
    }
    animation.search = `${query}`;
    animation.hidden = moves === "";
    query.set("step", String(step));
    picture.search = `${query}`;
  };
}

/**
 * Makes the link give a copy of the board on the page. A drawing can be too large
 * for an address, so the server is not asked.
 * @param {SVGSVGElement} svg
 * @param {string} name of the file, without its extension
 */
export function downloadDrawing(svg, name) {
  const link = find("#picture", HTMLAnchorElement);
  const copyBoard = () => {
    const copy = /** @type {SVGSVGElement} */ (svg.cloneNode(true));
    copy.removeAttribute("style"); // the zoom
    for (const hidden of copy.querySelectorAll(".drawing > :not(.line-1), .cursor")) hidden.remove();
    link.href = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(copy))}`;
  };
  link.download = `${name}.svg`;
  for (const type of ["click", "auxclick", "contextmenu"]) link.addEventListener(type, copyBoard);
}
