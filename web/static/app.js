// What scripts add to every page: times in the reader's zone, copy buttons, and safer forms.

import { guardForms } from "./forms.js";

/**
 * Tells the server the reader's zone, and corrects this page if it was drawn
 * before the server knew.
 */
function useReadersZone() {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const query = new URLSearchParams(location.search);
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS.
  document.cookie = `tz=${encodeURIComponent(zone)}; path=/; max-age=31536000; samesite=lax`;
  // A link that names a zone shows its dates and its times in that zone.
  if (query.get("tz") || zone === document.documentElement.dataset.zone) return;
  if (query.get("since") || query.get("until")) {
    query.set("tz", zone);
    location.replace(`?${query}`);
    return;
  }
  const format = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });
  for (const time of document.querySelectorAll("time")) {
    time.textContent = format.format(new Date(time.dateTime));
  }
  for (const name of document.querySelectorAll("[data-zone-name]")) name.textContent = zone;
}

/**
 * Copies the text of the block that a button heads.
 * @param {Element} button
 */
async function copyBlock(button) {
  const block = button.closest(".text-block")?.querySelector("pre");
  if (!block) return;
  try {
    await navigator.clipboard.writeText(block.textContent ?? "");
    button.textContent = "Copied";
  } catch {
    // There is no clipboard over plain HTTP: leave the text ready for Ctrl-C.
    getSelection()?.selectAllChildren(block);
    button.textContent = "Selected";
  }
  setTimeout(() => {
    button.textContent = "Copy";
  }, 1500);
}

useReadersZone();
guardForms();
document.addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.matches("[data-copy]")) copyBlock(target);
});
