// What scripts add to the history: tidy addresses for filters, and choosing many rows.

/** @param {HTMLFormElement} form */
function enhanceFilters(form) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const query = new URLSearchParams();
    for (const [name, value] of new FormData(form)) {
      if (value) query.set(name, String(value));
    }
    if (!query.has("since") && !query.has("until")) query.delete("tz");
    else if (!query.has("tz")) query.set("tz", Intl.DateTimeFormat().resolvedOptions().timeZone);
    location.assign(query.size ? `${form.action}?${query}` : form.action);
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    form.querySelector("input")?.focus();
  });
}

/** @param {HTMLFormElement} form */
function enhanceChoices(form) {
  const all = /** @type {HTMLInputElement} */ (form.querySelector("[data-choose-all]"));
  const count = /** @type {HTMLOutputElement} */ (form.querySelector("[data-count]"));
  const boxes = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("[name=id]")]);

  function show() {
    const chosen = boxes.filter((box) => box.checked).length;
    all.checked = chosen === boxes.length;
    all.indeterminate = chosen > 0 && !all.checked;
    count.value = chosen ? `${chosen} chosen` : count.defaultValue;
    for (const button of form.querySelectorAll("button")) button.hidden = chosen === 0;
  }

  form.addEventListener("change", ({ target }) => {
    if (target === all) for (const box of boxes) box.checked = all.checked;
    show();
  });
  addEventListener("pageshow", show);
  show();
}

/** @param {HTMLDetailsElement} menu */
function enhanceMenu(menu) {
  document.addEventListener("click", ({ target }) => {
    if (target instanceof Node && !menu.contains(target)) menu.open = false;
  });
  menu.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    menu.open = false;
    menu.querySelector("summary")?.focus();
  });
}

const menu = document.querySelector(".menu");
if (menu instanceof HTMLDetailsElement) enhanceMenu(menu);
const filters = document.querySelector("[data-filters]");
if (filters instanceof HTMLFormElement) enhanceFilters(filters);
const choices = document.querySelector("[data-choices]");
if (choices instanceof HTMLFormElement) enhanceChoices(choices);
