// What scripts add to the upload form: dropped files, and the names of those chosen.

import { takeDrops } from "./drop.js";
import { numberLines } from "./lines.js";
import { notice, refuse } from "./send.js";

/** @param {HTMLFormElement} form */
function enhance(form) {
  const chosen = /** @type {HTMLOutputElement} */ (form.querySelector("[data-chosen]"));
  const clear = /** @type {HTMLButtonElement} */ (form.querySelector("[data-clear]"));
  const output = /** @type {HTMLInputElement} */ (form.querySelector("[name=answer]"));
  const pickers = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("[name=files]")]);
  /** @type {import("./drop.js").Chosen[]} */
  let dropped = [];

  /** Shows every file that the form would send. */
  function showChosen() {
    const names = [
      ...dropped.map(({ path }) => path),
      ...pickers.flatMap((picker) => [...(picker.files ?? [])].map((file) => file.name)),
    ];
    chosen.value = names.length > 1 ? `${names.length} files` : names.join();
    clear.hidden = names.length === 0;
    if (output.files?.length) output.closest("details")?.setAttribute("open", "");
  }

  form.addEventListener("change", showChosen);
  // After Back, the browser puts the files in again once the page has loaded.
  addEventListener("pageshow", () => setTimeout(showChosen));
  form.addEventListener("formdata", ({ formData }) => {
    for (const { path, file } of dropped) formData.append("files", file, path);
  });
  form.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
    if (key === "Enter" && (ctrlKey || metaKey)) form.requestSubmit();
  });
  clear.addEventListener("click", () => {
    dropped = [];
    for (const picker of pickers) picker.value = "";
    showChosen();
  });
  takeDrops(form, async (files) => {
    try {
      const more = await files;
      dropped = [...dropped.filter(({ path }) => !more.some((other) => other.path === path)), ...more];
    } catch {
      refuse(form, notice("The browser could not read what was dropped. Use “Choose files” instead."));
    }
    showChosen();
  });
}

/**
 * Sends the name that is typed in the upload form with the page's other forms too.
 * @param {HTMLInputElement} name
 */
function shareSubmitter(name) {
  for (const other of document.querySelectorAll("form")) {
    if (!other.hasAttribute("data-sample")) continue;
    other.addEventListener("formdata", ({ formData }) => formData.set("submitter", name.value));
  }
}

const form = document.querySelector("[data-upload]");
const check = document.querySelector(".check");
if (form instanceof HTMLFormElement) enhance(form);
else if (check) takeDrops(check);
const submitter = form?.querySelector("[name=submitter]");
if (submitter instanceof HTMLInputElement) shareSubmitter(submitter);
const faulty = document.querySelector("textarea[data-line]");
if (faulty instanceof HTMLTextAreaElement) numberLines(faulty);
