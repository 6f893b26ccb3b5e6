// Keeps a page of searches or standings up to date. The server draws it afresh, and
// this copies each part that is marked data-live, for as long as any is data-busy.

import { find, messageOf, post } from "./page.js";
import { poller } from "./poll.js";

const source = find("[data-follow]", HTMLElement);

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

const isBusy = () => document.querySelector("[data-busy]") !== null;

const poll = poller(
  () => source.dataset.follow ?? "",
  (page) => {
    for (const fresh of page.querySelectorAll("[data-live]")) {
      const shown = document.getElementById(fresh.id);
      if (shown) update(shown, fresh);
    }
    return isBusy();
  },
);

source.addEventListener("submit", async (event) => {
  event.preventDefault();
  const alert = find("[role=alert]", HTMLElement, source);
  const form = /** @type {HTMLFormElement} */ (event.target);
  try {
    await post(event.submitter?.getAttribute("formaction") ?? form.action, {});
    alert.textContent = "";
    await poll(100);
  } catch (error) {
    alert.textContent = messageOf(error);
  }
});
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) poll(1000);
});
if (isBusy()) window.setTimeout(poll, 250, 500);
