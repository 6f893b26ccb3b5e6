// Keeps an assignment's choice of people in step with its ticks.

import { find } from "./page.js";

const people = find("[data-people]", HTMLFieldSetElement);

people.addEventListener("change", (event) => {
  const changed = /** @type {HTMLInputElement} */ (event.target);
  if (changed.type === "checkbox") {
    find("[value=ticked]", HTMLInputElement, people).checked = true;
  } else if (changed.value === "everyone") {
    for (const box of people.querySelectorAll("input")) if (box.type === "checkbox") box.checked = false;
  }
});
