// Moves a contest's replay, or its reveal, without loading the page. The server draws
// each step, so that the ranking has one implementation.

import { addressWith } from "./address.js";
import { seekOn } from "./graph.js";
import { find, offerKeys, reveal, write } from "./page.js";
import { copyLiveParts } from "./parts.js";
import { Timeline } from "./timeline.js";

const frame = find(".scoreboard", HTMLElement);
const plot = document.querySelector(".ranks svg");

const timeline = new Timeline((step) => {
  plot?.querySelector(".now")?.setAttribute("d", `M${step} 0V100`);
  document.querySelector(".plotted [name=minute]")?.setAttribute("value", String(step));
  catchUp();
  return `${plot ? "Minute" : "Step"} ${step} of ${timeline.last}`;
});

let shown = timeline.step;
let loading = false;

/** Asks for one step at a time, and skips those that the timeline has passed meanwhile. */
async function catchUp() {
  if (loading) return;
  loading = true;
  while (shown !== timeline.step) {
    const { step } = timeline;
    const reply = await fetch(addressWith(timeline.name, step)).catch(() => null);
    const html = reply?.ok && !reply.redirected ? await reply.text().catch(() => "") : "";
    if (!html) {
      write(find("#status", HTMLElement), `The archive did not answer, so this is still ${timeline.name} ${shown}.`);
      break;
    }
    copyLiveParts(new DOMParser().parseFromString(html, "text/html"));
    shown = step;
    showMarked();
  }
  loading = false;
}

function showMarked() {
  const row = document.getElementById("marked");
  if (row && !plot) reveal(frame, row, frame.querySelector("thead")?.clientHeight);
}

if (plot instanceof SVGSVGElement) seekOn(plot, timeline);
offerKeys();
showMarked();
