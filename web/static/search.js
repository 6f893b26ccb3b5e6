// Starts, follows and cancels a board's search without leaving the page. The
// server draws what the search has found, and this swaps it in.

import { updateSignInLinks } from "./address.js";
import { find, messageOf, post, write } from "./page.js";
import { poller } from "./poll.js";

/** @param {() => void} onChange called after the search's part of the page is replaced */
export function followSearch(onChange) {
  if (!document.querySelector("#search")) return;
  const panel = () => find("#search", HTMLElement);
  const poll = poller(
    () => panel().dataset.url ?? "",
    (fresh) => {
      if (fresh.querySelector("#search")) swap(fresh);
      return panel().dataset.state === "pending";
    },
  );

  /** @param {Document} fresh */
  function swap(fresh) {
    const next = find("#search", HTMLElement, fresh);
    if (next.dataset.state === panel().dataset.state) {
      const [shown, words] = [panel(), next].map((root) => root.querySelector("[role=status]"));
      if (shown && words) write(shown, words.textContent);
      return;
    }
    const focused = panel().contains(document.activeElement);
    for (const part of [...fresh.body.children]) document.getElementById(part.id)?.replaceWith(part);
    if (focused) panel().focus({ preventScroll: true });
    updateSignInLinks();
    onChange();
  }

  /** @param {HTMLFormElement} form */
  async function send(form) {
    try {
      await post(form.action, {});
      await poll(100);
    } catch (error) {
      find("[role=alert]", HTMLElement, form).textContent = messageOf(error);
    }
  }

  document.addEventListener("submit", (event) => {
    if (!(event.target instanceof HTMLFormElement) || !panel().contains(event.target)) return;
    event.preventDefault();
    send(event.target);
  });
  if (panel().dataset.state === "pending") poll(100);
  else if ("unasked" in panel().dataset) send(find("form", HTMLFormElement, panel()));
}
