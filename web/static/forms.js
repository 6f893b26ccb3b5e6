// What scripts add to every form that writes, and to going Back.

import { sendInPlace } from "./send.js";

/**
 * Drops the second click of a double click. By then the button may do the opposite,
 * as Cancel does once it has turned into Start.
 * @param {MouseEvent} event
 */
function dropSecondClick(event) {
  const button = event.target instanceof Element ? event.target.closest("button") : null;
  if (event.detail > 1 && button?.type === "submit" && button.form?.method === "post") event.preventDefault();
}

/** @param {SubmitEvent} event */
function keepFiles(event) {
  const form = event.target;
  if (event.defaultPrevented || !(form instanceof HTMLFormElement) || !form.querySelector("[name=form_key]")) return;
  const data = new FormData(form, event.submitter);
  if (![...data.values()].some((value) => value instanceof File && value.name)) return;
  event.preventDefault();
  sendInPlace(form, data);
}

/**
 * Loads a page afresh if Back shows it after a sign-out or an erase. The server
 * changes the cookie at those times.
 * @param {PageTransitionEvent} event
 */
function forgetIfStale({ persisted }) {
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (!persisted && navigation?.type !== "back_forward") return;
  const stamp = /(?:^|; )pages=(\w*)/.exec(document.cookie)?.[1] ?? "";
  if (stamp === document.documentElement.dataset.stamp) return;
  document.body.replaceChildren();
  location.reload();
}

export function guardForms() {
  addEventListener("click", dropSecondClick, { capture: true });
  addEventListener("submit", keepFiles);
  addEventListener("pageshow", forgetIfStale);
}
