// Places on a board that package picture drew. A place is named by its part's
// initial, its row and its column: "h1.2" is a horizontal segment, "c3.4" a cell.

import { find } from "./page.js";

/** The side of a cell in a picture's coordinates. */
export const UNIT = 20;

/** @typedef {{part: string, row: number, column: number}} Place as the server's JSON has it */

/** @param {Place} place */
export const nameOf = ({ part, row, column }) => `${part[0]}${row}.${column}`;

/** @param {string | null | undefined} text */
export const parsePlaces = (text) => (text ? text.split(" ") : []);

/**
 * Returns where a pointer is, as [x, y] in cells from the board's corner.
 * @param {SVGSVGElement} svg
 * @param {MouseEvent} event
 */
export function pointOn(svg, event) {
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM()?.inverse());
  return [x / UNIT, y / UNIT];
}

/**
 * Calls an action at each click or tap, with the point that was pressed. The click's
 * own point will not do: a phone moves it to whatever nearby looks like a target.
 * @param {SVGSVGElement} svg
 * @param {(point: number[], pointerType: string) => void} action
 */
export function onTap(svg, action) {
  /** @type {[number[], string] | undefined} */
  let press;
  svg.addEventListener("pointerdown", (event) => {
    press = [pointOn(svg, event), event.pointerType];
  });
  svg.addEventListener("click", () => press && action(...press));
}

/** @param {number} n in cells */
const offLine = (n) => Math.abs(n - Math.round(n));

/**
 * Returns the segment nearest to a point.
 * @param {number[]} point
 */
export function segmentNear([x, y]) {
  return offLine(y) < offLine(x)
    ? `h${Math.round(y) + 1}.${Math.floor(x) + 1}`
    : `v${Math.floor(y) + 1}.${Math.round(x) + 1}`;
}

/**
 * Returns the segments whose middle a straight drag passes, in order. Only the
 * middle counts, because near a dot a drag has not yet chosen among four.
 * @param {number[]} from
 * @param {number[]} to
 */
export function segmentsAlong([fromX, fromY], [toX, toY]) {
  const samples = Math.ceil(Math.hypot(toX - fromX, toY - fromY) * 10) || 1;
  /** @type {Set<string>} */
  const passed = new Set();
  for (let i = 0; i <= samples; i++) {
    const point = [fromX + ((toX - fromX) * i) / samples, fromY + ((toY - fromY) * i) / samples];
    const [across, along] = point.map(offLine).sort((a, b) => a - b);
    if (across < 0.35 && along > 0.38) passed.add(segmentNear(point));
  }
  return [...passed];
}

/**
 * Returns the places at a point, the likeliest first.
 * @param {number[]} point
 */
export function placesNear([x, y]) {
  const dot = `d${Math.round(y) + 1}.${Math.round(x) + 1}`;
  const cell = `c${Math.floor(y) + 1}.${Math.floor(x) + 1}`;
  const segment = segmentNear([x, y]);
  const onLines = [x, y].filter((n) => offLine(n) < 0.25).length;
  return [[cell], [segment, cell], [dot, segment]][onLines];
}

/** @param {string} name */
function corner(name) {
  const [row, column] = name.slice(1).split(".");
  return [(Number(column) - 1) * UNIT, (Number(row) - 1) * UNIT];
}

/** @param {string} name */
function spot(name) {
  const [x, y] = corner(name);
  if (name[0] === "c") return `M${x + UNIT / 2 - 2} ${y + UNIT / 2 - 2}h4v4h-4z`;
  return `M${x} ${y}${name[0] === "d" ? "h0" : name[0] + UNIT}`;
}

/** @param {string} name of a segment */
function cross(name) {
  const [x, y] = corner(name);
  const middle = name[0] === "h" ? `${x + UNIT / 2} ${y}` : `${x} ${y + UNIT / 2}`;
  return `M${middle}m-2 -2l4 4m0 -4l-4 4`;
}

/**
 * Redraws one layer of a board of dots and segments.
 * @param {SVGSVGElement} svg
 * @param {"faults" | "lit" | "line-1" | "crosses" | "added" | "removed" | "cursor"} layer
 * @param {string[]} places
 */
export function paint(svg, layer, places) {
  const shape = layer === "crosses" || layer === "removed" ? cross : spot;
  find(`.${layer}`, SVGPathElement, svg).setAttribute("d", places.map(shape).join(""));
}

/**
 * Lights places. If the board scrolls in its frame, one of them is brought into view.
 * @param {SVGSVGElement} svg
 * @param {string[]} places
 */
export function light(svg, places) {
  paint(svg, "lit", places);
  const frame = svg.parentElement;
  if (!frame || places.length === 0) return;
  const view = frame.getBoundingClientRect();
  const matrix = svg.getScreenCTM() ?? undefined;
  const points = places.map((name) => new DOMPoint(...corner(name)).matrixTransform(matrix));
  if (points.some(({ x, y }) => x > view.left && x < view.right && y > view.top && y < view.bottom)) return;
  frame.scrollBy(points[0].x - view.left - view.width / 2, points[0].y - view.top - view.height / 2);
}
