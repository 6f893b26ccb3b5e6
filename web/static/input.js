// Draws lines and crosses by mouse, touch or keyboard.

import { find, onKeys } from "./page.js";
import { paint, pointOn, segmentNear } from "./places.js";

/** @import { Mark, Marks } from "./marks.js" */

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

export class DrawingInput {
  #frame = find(".stage .frame", HTMLElement);
  #svg = find(".board", SVGSVGElement, this.#frame);
  #crossTool = find("[name=tool][value=cross]", HTMLInputElement);
  #lineTool = find("[name=tool][value=line]", HTMLInputElement);
  #dot = { row: 1, column: 1 };
  #marks;
  #size;

  /**
   * @param {Marks} marks
   * @param {{width: number, height: number}} size in cells
   */
  constructor(marks, size) {
    this.#marks = marks;
    this.#size = size;
    this.#frame.role = "application";
    this.#frame.ariaLabel = "The board. Arrow keys move from dot to dot, and with Shift they draw.";
    this.#frame.addEventListener("keydown", (event) => this.#press(event));
    onKeys({ l: () => this.#lineTool.click(), x: () => this.#crossTool.click() });
    this.#followPointer();
    paint(this.#svg, "cursor", ["d1.1"]);
  }

  /** A mouse draws as it drags. A finger only taps, so that it can still scroll and zoom. */
  #followPointer() {
    /** @type {{mark: Mark} | null} */
    let stroke = null;
    let mouse = false;
    this.#svg.addEventListener("contextmenu", (event) => event.preventDefault());
    this.#svg.addEventListener("pointerdown", (event) => {
      const { name } = segmentNear(pointOn(this.#svg, event));
      mouse = event.pointerType === "mouse";
      stroke = mouse && this.#has(name) ? { mark: this.#toggle(name, event.button === 2 || event.shiftKey) } : null;
    });
    this.#svg.addEventListener("pointermove", (event) => {
      if (event.buttons === 0) stroke = null;
      const { name, away } = segmentNear(pointOn(this.#svg, event));
      if (stroke && away < 0.3 && this.#has(name) && this.#marks.at(name) !== stroke.mark) {
        this.#marks.edit([[name, stroke.mark]], true);
      }
    });
    this.#svg.addEventListener("click", (event) => {
      const { name } = segmentNear(pointOn(this.#svg, event));
      if (!mouse && this.#has(name)) this.#toggle(name, false);
    });
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (!ARROWS[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const [down, right] = ARROWS[event.key];
    const { row, column } = this.#dot;
    const segment = `${down ? "v" : "h"}${Math.min(row, row + down)}.${Math.min(column, column + right)}`;
    if (!this.#has(segment)) return;
    if (event.shiftKey) this.#toggle(segment, false);
    this.#dot = { row: row + down, column: column + right };
    paint(this.#svg, "cursor", [`d${row + down}.${column + right}`]);
    find(".cursor", SVGPathElement, this.#svg).scrollIntoView({ block: "nearest", inline: "nearest" });
    const passed = this.#marks.at(segment) ?? "gap";
    find("#cursor-words", HTMLElement).textContent =
      `Along a ${passed} to row ${row + down}, column ${column + right}.`;
  }

  /**
   * @param {string} segment
   * @param {boolean} other whether to use the tool that is not chosen
   * @returns {Mark}
   */
  #toggle(segment, other) {
    const tool = this.#crossTool.checked !== other ? "cross" : "line";
    const mark = this.#marks.at(segment) === tool ? undefined : tool;
    this.#marks.edit([[segment, mark]]);
    return mark;
  }

  /** @param {string} segment */
  #has(segment) {
    const [row, column] = segment.slice(1).split(".").map(Number);
    const [rows, columns] = segment[0] === "h" ? [1, 0] : [0, 1];
    return row >= 1 && column >= 1 && row <= this.#size.height + rows && column <= this.#size.width + columns;
  }
}
