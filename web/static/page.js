// What the scripts of a case's page share: finding, asking the server, and keys.

import { unreachable } from "./connection.js";

/**
 * Returns an element that the server always draws.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} [root]
 * @returns {T}
 */
export function find(selector, type, root = document) {
  const element = root.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`the page has no ${selector}`);
  return element;
}

/**
 * Runs an action when any button with its name in data-action is pressed.
 * @param {Record<string, () => void>} actions
 */
export function onActions(actions) {
  document.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element)) return;
    actions[target.closest("[data-action]")?.getAttribute("data-action") ?? ""]?.();
  });
}

/**
 * Binds keys for the whole page, except where they already mean something.
 * @param {Record<string, () => void>} actions by key, such as "Home" or "Control+z"
 */
export function onKeys(actions) {
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    const action = actions[event.ctrlKey || event.metaKey ? `Control+${key}` : key];
    if (!action || event.altKey || event.defaultPrevented || !(target instanceof Element)) return;
    if (target.closest("textarea, select, dialog, input:not([type=range], [type=radio])")) return;
    if (key === " " && target.closest("button:not([data-step]), summary")) return;
    if (/^(Arrow|Home|End)/.test(key) && target.closest("pre, input")) return;
    event.preventDefault();
    action();
  });
}

/**
 * Posts a form. A refusal throws an error whose message is fit to show.
 * @param {string} url
 * @param {Record<string, string>} fields
 * @returns {Promise<any>} the reply's JSON, or null if it has none
 */
export async function post(url, fields) {
  const request = { method: "POST", headers: { Accept: "application/json" }, body: new URLSearchParams(fields) };
  const reply = await fetch(url, request).catch(() => {
    throw unreachable();
  });
  const body = await reply.json().catch(() => null);
  if (reply.ok) return body;
  const detail = body?.detail ?? `the archive answered ${reply.status}`;
  throw new Error(`${detail[0].toUpperCase()}${detail.slice(1)}.`);
}

/**
 * Posts a form with more fields, and opens what it made. A refusal is shown in
 * the form, which keeps what was typed.
 * @param {HTMLFormElement} form
 * @param {(button: HTMLElement | null) => Promise<Record<string, string>>} more throws to refuse
 * @param {(made: {id: number}) => string} addressOf
 */
export function onSubmit(form, more, addressOf) {
  const alert = find("[role=alert]", HTMLElement, form);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    const typed = Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value)]));
    try {
      location.assign(addressOf(await post(form.action, { ...typed, ...(await more(event.submitter)) })));
    } catch (error) {
      alert.textContent = messageOf(error);
      form.ariaBusy = null;
    }
  });
  // After a success the form stays busy while the next page loads. Back can bring this one again.
  window.addEventListener("pageshow", () => {
    form.ariaBusy = null;
  });
}

/**
 * Sets an element's text. The same text again costs no layout, and is not spoken twice.
 * @param {Element} element
 * @param {string} text
 */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * Writes a count with its noun, such as "1 move" or "1,200 moves".
 * @param {number} n
 * @param {string} noun
 */
export const counted = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;

export const number = new Intl.NumberFormat("en-GB").format;

/**
 * Scrolls a list, and never the page, so that one of its items shows.
 * @param {HTMLElement} list
 * @param {Element} item
 * @param {number} [covered] the height of a heading that covers the top of the list
 */
export function reveal(list, item, covered = 0) {
  const frame = list.getBoundingClientRect();
  const box = item.getBoundingClientRect();
  if (box.top < frame.top + covered || box.bottom > frame.bottom) {
    list.scrollTop += box.top - frame.top - (frame.height - box.height) / 2;
  }
}

/** Lets the ? key and its button show the list of keys. */
export function offerKeys() {
  const show = () => find("#keys", HTMLDialogElement).showModal();
  onKeys({ "?": show });
  onActions({ keys: show });
}
