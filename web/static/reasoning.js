// The page that replays how a puzzle's clues are solved.

import { find, number, offerKeys } from "./page.js";
import { light, paint, parsePlaces } from "./places.js";
import { Timeline } from "./timeline.js";
import { offerZoom } from "./zoom.js";

const svg = find(".stage .board", SVGSVGElement);
const deductions = Array.from(document.querySelectorAll(".steps button"), (button) => ({
  reason: button.lastChild?.textContent?.trim(),
  lines: parsePlaces(button.getAttribute("data-lines")),
  crosses: parsePlaces(button.getAttribute("data-crosses")),
  because: parsePlaces(button.getAttribute("data-because")),
}));

new Timeline((step) => {
  const made = deductions.slice(0, step);
  const last = made.at(-1);
  paint(
    svg,
    "line-1",
    made.flatMap(({ lines }) => lines),
  );
  paint(
    svg,
    "crosses",
    made.flatMap(({ crosses }) => crosses),
  );
  light(svg, last ? [...last.because, ...last.lines, ...last.crosses] : []);
  return last ? `Step ${number(step)} of ${number(deductions.length)}: ${last.reason}` : "Start: only the clues.";
});
offerZoom(svg);
offerKeys();
