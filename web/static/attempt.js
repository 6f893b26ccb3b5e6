// Keeps an attempt's page up to date until the attempt is done, and starts its replay.

import { find, write } from "./page.js";
import { poller } from "./poll.js";

const address = find("[data-follow]", HTMLElement).dataset.follow ?? "";

/**
 * Copies the parts that the server drew afresh. The line of status changes in place,
 * so that it is spoken, and the result only at a new stage, so that what was unfolded stays so.
 * @param {Document} fresh
 */
function update(fresh) {
  const [shown, next] = [document, fresh].map((root) => find("#progress", HTMLElement, root));
  const [status, nextStatus] = [shown, next].map((root) => find("[role=status]", HTMLElement, root));
  write(status, nextStatus.textContent ?? "");
  shown.className = next.className;
  shown.toggleAttribute("data-busy", next.hasAttribute("data-busy"));
  const [beside, nextBeside] = [status.nextElementSibling, nextStatus.nextElementSibling];
  if (!beside?.isEqualNode(nextBeside)) {
    beside?.remove();
    if (nextBeside) status.after(nextBeside);
  }
  find("#verdict", HTMLElement).replaceWith(find("#verdict", HTMLElement, fresh));

  const [result, nextResult] = [document, fresh].map((root) => find("#result", HTMLElement, root));
  if (result.dataset.stage !== nextResult.dataset.stage) result.replaceWith(nextResult);
  markLines();
}

/** Marks the lines of the source that the causes link to, and no others. */
function markLines() {
  const named = [...document.querySelectorAll(".to-line")].map((link) => link.getAttribute("href"));
  for (const line of document.querySelectorAll("#source .line"))
    line.classList.toggle("blamed", named.includes(`#${line.id}`));
}

/** Reports whether the attempt is still being judged. Once it is not, starts its replay. */
function isBusy() {
  if (document.querySelector("[data-busy]")) return true;
  if (document.querySelector(".viewer.game")) import("./unstored.js");
  if (document.querySelector(".exchange")) import("./exchange.js");
  return false;
}

/** @param {Document} fresh */
function show(fresh) {
  if (fresh.querySelector("#progress")) update(fresh);
  return isBusy();
}

if (isBusy()) poller(() => address, show)(200);
