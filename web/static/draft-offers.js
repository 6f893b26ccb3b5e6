// Lists a board's other drafts, each to resume or to discard.

import { discard } from "./draft.js";
import { find } from "./page.js";

/** @import { Draft, Kept } from "./draft.js" */

/**
 * Shows the list, and keeps it in step with other tabs.
 * @param {Draft} draft
 * @param {(text: string) => string} describe such as "game of 5 moves"
 * @param {(kept: Kept) => void} resume
 * @returns {() => void} draws the list again
 */
export function offerDrafts(draft, describe, resume) {
  const list = find(".drafts", HTMLElement);
  const template = find("#draft", HTMLTemplateElement);
  /** @param {Kept} kept */
  const offer = (kept) => {
    const row = find(".unsaved", HTMLElement, document.importNode(template.content, true));
    const words = describe(kept.text);
    find("span", HTMLElement, row).textContent = kept.isOwn ? `Your ${words}` : `A ${words}, begun while signed out,`;
    find("[data-action=resume]", HTMLElement, row).onclick = () => resume(kept);
    find("[data-action=discard]", HTMLElement, row).onclick = () => {
      discard(kept);
      draw();
    };
    return row;
  };
  const draw = () => list.replaceChildren(...draft.others().map(offer));
  for (const type of ["storage", "pageshow"]) addEventListener(type, draw);
  draw();
  return draw;
}
