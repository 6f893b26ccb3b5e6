// Keeps a page of searches or standings up to date. The server draws it afresh, and
// this copies each part that is marked data-live, for as long as any is data-busy.

import { find, messageOf, post } from "./page.js";
import { copyLiveParts } from "./parts.js";
import { poller } from "./poll.js";

const source = find("[data-follow]", HTMLElement);

const isBusy = () => document.querySelector("[data-busy]") !== null;

const poll = poller(
  () => source.dataset.follow ?? "",
  (page) => {
    copyLiveParts(page);
    return isBusy();
  },
  Number(source.dataset.pause ?? 1000),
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
