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

function cameBack() {
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  return navigation?.type === "back_forward";
}

/**
 * Loads a page afresh if Back shows it after a sign-out or an erase. The server
 * changes the cookie at those times.
 * @param {PageTransitionEvent} event
 */
function forgetIfStale({ persisted }) {
  if (!persisted && !cameBack()) return;
  const stamp = /(?:^|; )pages=(\w*)/.exec(document.cookie)?.[1] ?? "";
  if (stamp === document.documentElement.dataset.stamp) return;
  document.body.replaceChildren();
  history.replaceState({ ...history.state, isStale: true }, "");
  location.reload();
}

/**
 * Gives each form the key that it had, when Back has fetched the page again. The
 * browser puts back what was typed, so under a new key it would be stored twice.
 */
function keepFormKeys() {
  const fields = /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll("input[name=form_key]")]);
  // After replaceState, a reload no longer sends the form that this page may be the reply to.
  if (fields.length === 0) return;
  /** @type {Record<string, string>} */
  const keys = history.state?.formKeys ?? {};
  // A reload asks for new forms, unless it only brought up to date the page that Back showed.
  const isRestored = cameBack() || history.state?.isStale;
  fields.forEach((field, i) => {
    const form = `${i} ${field.form?.getAttribute("action")}`;
    if (isRestored && keys[form]) field.value = keys[form];
    keys[form] = field.value;
  });
  history.replaceState({ formKeys: keys }, "");
}

export function guardForms() {
  keepFormKeys();
  addEventListener("click", dropSecondClick, { capture: true });
  addEventListener("submit", keepFiles);
  addEventListener("pageshow", forgetIfStale);
}
