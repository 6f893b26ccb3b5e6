// Enlarges a board inside its frame, which keeps its size and scrolls.

import { find, onActions, onKeys } from "./page.js";

const MAX_ZOOM = 4;

/** @param {SVGSVGElement} svg */
export function offerZoom(svg) {
  const frame = find(".stage .frame", HTMLElement);
  let zoom = 1;

  /** @param {number} next */
  function setZoom(next) {
    if (next < 1 || next > MAX_ZOOM) return;
    const view = frame.getBoundingClientRect();
    const before = svg.getScreenCTM() ?? new DOMMatrix();
    const centre = new DOMPoint(view.x + view.width / 2, view.y + view.height / 2);
    const kept = centre.matrixTransform(before.inverse());

    frame.classList.toggle("zoomed", next > 1);
    frame.style.height = next > 1 ? `${view.height}px` : "";
    svg.style.width = next > 1 ? `${(svg.viewBox.baseVal.width * before.a * next) / zoom}px` : "";
    zoom = next;

    const moved = kept.matrixTransform(svg.getScreenCTM() ?? undefined);
    frame.scrollBy(moved.x - centre.x, moved.y - centre.y);
    find("[data-action=shrink]", HTMLElement).ariaDisabled = String(zoom === 1);
    find("[data-action=enlarge]", HTMLElement).ariaDisabled = String(zoom === MAX_ZOOM);
  }

  const enlarge = () => setZoom(zoom + 1);
  const shrink = () => setZoom(zoom - 1);
  onActions({ enlarge, shrink });
  onKeys({ "+": enlarge, "=": enlarge, "-": shrink });
}
