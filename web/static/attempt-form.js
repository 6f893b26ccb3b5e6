// What scripts add to the form for an attempt: a dropped file, and Ctrl-Enter.

import { find } from "./page.js";

const form = find("[data-attempt]", HTMLFormElement);
const picker = find("[type=file]", HTMLInputElement, form);
const text = find("textarea", HTMLTextAreaElement, form);
const remove = find("[data-remove]", HTMLButtonElement, form);
const extensions = (form.dataset.extensions ?? "").split(" ");

/** A chosen file is sent in place of the text, so the text is put out of sight. */
function showChosen() {
  const name = picker.files?.[0]?.name ?? "";
  find("output", HTMLOutputElement, form).value = name;
  remove.hidden = name === "";
  text.hidden = name !== "";
}

function chooseFile() {
  find("select", HTMLSelectElement, form).value = ""; // the file's name tells the language
  showChosen();
}

picker.addEventListener("change", chooseFile);
remove.addEventListener("click", () => {
  picker.value = "";
  showChosen();
  text.focus();
});
addEventListener("pageshow", showChosen);
form.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
  if (key === "Enter" && (ctrlKey || metaKey)) form.requestSubmit();
});

document.addEventListener("dragover", (event) => {
  if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
});
// A source file may be dropped anywhere. This listener comes first, and leaves other
// files to the page's form for inputs, if it has one.
document.addEventListener(
  "drop",
  (event) => {
    const { dataTransfer, target } = event;
    if (!dataTransfer?.files.length) return;
    const [{ name }, ...others] = dataTransfer.files;
    const isSource = others.length === 0 && extensions.some((extension) => name.toLowerCase().endsWith(extension));
    const onForm = target instanceof Node && form.contains(target);
    if (!isSource && !onForm && document.querySelector("[data-upload]")) return;
    event.preventDefault();
    event.stopPropagation();
    document.querySelector(".dropping")?.classList.remove("dropping");
    picker.files = dataTransfer.files;
    chooseFile();
    form.closest("details")?.setAttribute("open", "");
    form.scrollIntoView({ block: "center" });
    find(".primary", HTMLButtonElement, form).focus();
  },
  { capture: true },
);
