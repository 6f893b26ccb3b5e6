// Copies the parts of a page that are marked data-live from a newer copy of it.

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
  if (focused && shown.hasAttribute("hidden")) {
    /** @type {HTMLElement | null} */ (document.querySelector("[data-follow] [role=status]"))?.focus();
  }
  if (within) {
    const heir = shown.getAttribute("data-focus-after") ?? "";
    (document.getElementById(within.id) ?? document.getElementById(heir))?.focus({ preventScroll: true });
  }
}

/** @param {Document} page */
export function copyLiveParts(page) {
  for (const fresh of page.querySelectorAll("[data-live]")) {
    const shown = document.getElementById(fresh.id);
    if (shown) update(shown, fresh);
  }
}
