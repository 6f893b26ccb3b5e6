// Keeps a page of searches up to date. The server draws it afresh, and this
// copies each part that is marked data-live, for as long as any is data-busy.

import { find, messageOf, post } from "./page.js";

const source = find("[data-follow]", HTMLElement);
let timer = 0;
let latest = 0;

/**
 * Changes a part in place, so that it keeps the focus.
 * @param {Element} shown
 * @param {Element} fresh
 */
function update(shown, fresh) {
  if (shown.isEqualNode(fresh)) return;
  const focused = shown === document.activeElement;
  const within = !focused && shown.contains(document.activeElement) ? document.activeElement : null;
  for (const name of shown.getAttributeNames()) if (!fresh.hasAttribute(name)) shown.removeAttribute(name);
  for (const { name, value } of fresh.attributes) shown.setAttribute(name, value);
  shown.replaceChildren(...fresh.childNodes);
  if (focused && shown.hasAttribute("hidden")) find("[role=status]", HTMLElement, source).focus();
  if (within) {
    const heir = shown.getAttribute("data-focus-after") ?? "";
    (document.getElementById(within.id) ?? document.getElementById(heir))?.focus({ preventScroll: true });
  }
}

/** @param {number} wait before the next poll, if one is needed */
async function look(wait) {
  clearTimeout(timer);
  const turn = ++latest;
  const began = performance.now();
  const html = await fetch(source.dataset.follow ?? "")
    .then((reply) => (reply.ok ? reply.text() : ""))
    .catch(() => ""); // the server may be restarting, which a search outlives
  if (turn !== latest) return;
  for (const fresh of new DOMParser().parseFromString(html, "text/html").querySelectorAll("[data-live]")) {
    const shown = document.getElementById(fresh.id);
    if (shown) update(shown, fresh);
  }
  // A page that is slow to draw, or out of sight, is asked for less often.
  const pause = document.hidden ? 10000 : Math.max(wait, 5 * (performance.now() - began));
  if (document.querySelector("[data-busy]")) timer = window.setTimeout(look, pause, Math.min(wait * 2, 1000));
}

source.addEventListener("submit", async (event) => {
  event.preventDefault();
  const alert = find("[role=alert]", HTMLElement, source);
  const form = /** @type {HTMLFormElement} */ (event.target);
  try {
    await post(event.submitter?.getAttribute("formaction") ?? form.action, {});
    alert.textContent = "";
    await look(100);
  } catch (error) {
    alert.textContent = messageOf(error);
  }
});
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) look(1000);
});
if (document.querySelector("[data-busy]")) timer = window.setTimeout(look, 250, 500);
