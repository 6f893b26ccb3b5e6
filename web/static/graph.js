// The graph of flooded tiles by move.

import { find, number } from "./page.js";

/** @import { Game } from "./flood.js" */
/** @import { Timeline } from "./timeline.js" */

/**
 * Lets a click or a drag move a timeline, on a graph that is one unit wide for each step.
 * @param {SVGSVGElement} svg
 * @param {Timeline} timeline
 */
export function seekOn(svg, timeline) {
  const seek = (/** @type {MouseEvent} */ event) => {
    const box = svg.getBoundingClientRect();
    timeline.go(Math.round(((event.clientX - box.left) / box.width) * svg.viewBox.baseVal.width));
  };
  svg.addEventListener("click", seek);
  svg.addEventListener("pointermove", (event) => event.buttons === 1 && seek(event));
}

export class Graph {
  #figure = find(".graph", HTMLElement);
  #svg = find("svg", SVGSVGElement, this.#figure);

  /** @param {Timeline} timeline what a click or a drag on the graph moves */
  constructor(timeline) {
    seekOn(this.#svg, timeline);
  }

  /**
   * @param {{title: string, game: Game, slips: number[]}} own
   * @param {{title: string, game: Game} | null} beside
   * @param {number} last the step at the right edge
   */
  plot(own, beside, last) {
    const cells = own.game.board.tiles.length;
    const line = (/** @type {Game} */ game) => `M${game.flooded.map((n, step) => `${step} ${cells - n}`).join(" ")}`;
    this.#svg.setAttribute("viewBox", `0 0 ${Math.max(1, last)} ${cells}`);
    this.#draw("own", line(own.game));
    this.#draw("under", `${line(own.game)}V${cells}H0z`);
    this.#draw("other", beside ? line(beside.game) : "");
    this.#draw("slips", own.slips.map((step) => `M${step} ${cells - own.game.flooded[step]}h0`).join(""));
    this.#label("own", own.title);
    this.#label("other", beside?.title ?? "");
    this.#label("slips", own.slips.length > 0 ? "Loses ground" : "");
    this.#label("last", number(last));
  }

  /** @param {number} step */
  mark(step) {
    this.#draw("now", `M${step} 0V${this.#svg.viewBox.baseVal.height}`);
  }

  /**
   * @param {string} part
   * @param {string} path
   */
  #draw(part, path) {
    find(`path.${part}`, SVGPathElement, this.#svg).setAttribute("d", path);
  }

  /**
   * @param {string} part
   * @param {string} text
   */
  #label(part, text) {
    find(`span.${part}`, HTMLElement, this.#figure).textContent = text;
  }
}
