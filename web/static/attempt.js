// Keeps an attempt's page up to date until the attempt is done, and starts its replay.

import { find, write } from "./page.js";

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
}

/** @param {number} pause before the next look, in milliseconds */
async function follow(pause) {
  if (!document.querySelector("[data-busy]")) {
    if (document.querySelector(".viewer.game")) await import("./unstored.js");
    return;
  }
  await new Promise((resume) => setTimeout(resume, document.hidden ? 3000 : pause));
  // The server may be restarting, which an attempt outlives.
  const reply = await fetch(address).catch(() => null);
  const fresh = new DOMParser().parseFromString((await reply?.text().catch(() => "")) ?? "", "text/html");
  if (fresh.querySelector("#progress")) {
    update(fresh);
  } else if (reply && reply.status < 500) {
    const status = find("#progress [role=status]", HTMLElement);
    write(status, "This page no longer follows the attempt: you may be signed out. Reload it to go on.");
    status.nextElementSibling?.remove();
    return;
  }
  follow(Math.min(pause * 1.3, 1500));
}

follow(200);
