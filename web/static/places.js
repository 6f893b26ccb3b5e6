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
 * Returns the segment nearest to a point, and how far its middle is, in cells.
 * @param {number[]} point
 */
export function segmentNear([x, y]) {
  return Math.abs(y - Math.round(y)) < Math.abs(x - Math.round(x))
    ? {
        name: `h${Math.round(y) + 1}.${Math.floor(x) + 1}`,
        away: Math.hypot(x - Math.floor(x) - 0.5, y - Math.round(y)),
      }
    : {
        name: `v${Math.floor(y) + 1}.${Math.round(x) + 1}`,
        away: Math.hypot(x - Math.round(x), y - Math.floor(y) - 0.5),
      };
}

/**
 * Returns the places at a point, the likeliest first.
 * @param {number[]} point
 */
export function placesNear([x, y]) {
  const dot = `d${Math.round(y) + 1}.${Math.round(x) + 1}`;
  const cell = `c${Math.floor(y) + 1}.${Math.floor(x) + 1}`;
  const segment = segmentNear([x, y]).name;
  const onLines = [x, y].filter((n) => Math.abs(n - Math.round(n)) < 0.25).length;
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
