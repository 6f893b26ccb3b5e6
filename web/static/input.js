// Draws lines and crosses by mouse, touch or keyboard.

import { find, onKeys } from "./page.js";
import { onTap, paint, pointOn, segmentNear, segmentsAlong } from "./places.js";

/** @import { Mark, Marks } from "./marks.js" */

/**
 * @typedef {object} Stroke one press of a mouse button
 * @property {number[]} point where the mouse last was
 * @property {boolean} other whether it uses the tool that is not chosen
 * @property {boolean} begun whether it has passed a segment yet
 * @property {Mark} [mark] what it gave the first segment, and so gives the rest
 */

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
    this.#followMouse();
    // A finger only taps, so that it can still scroll and pinch.
    onTap(this.#svg, (point, pointerType) => pointerType === "mouse" || this.#toggleNear(point, false));
    paint(this.#svg, "cursor", ["d1.1"]);
  }

  /** A drag marks the segments that it passes. One that passes none is a click. */
  #followMouse() {
    /** @type {Stroke | null} */
    let stroke = null;
    this.#svg.addEventListener("contextmenu", (event) => event.preventDefault());
    this.#svg.addEventListener("pointerdown", (event) => {
      if (event.pointerType !== "mouse" || event.button === 1) return;
      this.#svg.setPointerCapture(event.pointerId);
      stroke = { point: pointOn(this.#svg, event), other: event.button === 2 || event.shiftKey, begun: false };
      this.#drag(stroke, stroke.point);
    });
    this.#svg.addEventListener("pointermove", (event) => {
      if (event.buttons === 0) stroke = null;
      if (stroke) this.#drag(stroke, pointOn(this.#svg, event));
    });
    this.#svg.addEventListener("pointerup", () => {
      if (stroke && !stroke.begun) this.#toggleNear(stroke.point, stroke.other);
      stroke = null;
    });
  }

  /**
   * @param {Stroke} stroke
   * @param {number[]} to
   */
  #drag(stroke, to) {
    for (const segment of segmentsAlong(stroke.point, to).filter((segment) => this.#has(segment))) {
      if (!stroke.begun) stroke.mark = this.#toggle(segment, stroke.other);
      else if (this.#marks.at(segment) !== stroke.mark) this.#marks.extend([[segment, stroke.mark]]);
      stroke.begun = true;
    }
    stroke.point = to;
  }

  /**
   * Toggles the segment nearest to a point on the board, or within half a cell of it.
   * @param {number[]} point
   * @param {boolean} other
   */
  #toggleNear(point, other) {
    const sides = [this.#size.width, this.#size.height];
    const inside = point.map((n, axis) => Math.max(0, Math.min(n, sides[axis] - 0.001)));
    if (inside.every((n, axis) => Math.abs(n - point[axis]) <= 0.5)) this.#toggle(segmentNear(inside), other);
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
