// What scripts add to the upload form: dropped files, a progress bar, and the summary of a batch.

import { takeDrops } from "./drop.js";

/** @param {HTMLFormElement} form */
function enhance(form) {
  const chosen = /** @type {HTMLOutputElement} */ (form.querySelector("[data-chosen]"));
  const progress = /** @type {HTMLProgressElement} */ (form.querySelector("progress"));
  const clear = /** @type {HTMLButtonElement} */ (form.querySelector("[data-clear]"));
  const refusal = /** @type {HTMLElement} */ (form.querySelector("[data-refusal]"));
  const pickers = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("[name=files]")]);
  /** @type {import("./drop.js").Chosen[]} */
  let dropped = [];

  /** @returns {string[]} */
  const names = () => [
    ...dropped.map(({ path }) => path),
    ...pickers.flatMap((picker) => [...(picker.files ?? [])].map((file) => file.name)),
  ];

  function showChosen() {
    const all = names();
    chosen.value = all.length > 1 ? `${all.length} files` : all.join();
    clear.hidden = all.length === 0;
  }

  /** @param {string} message */
  function refuse(message) {
    const notice = document.createElement("p");
    notice.className = "notice bad";
    notice.role = "alert";
    notice.textContent = message;
    refusal.replaceChildren(notice);
  }

  /** @param {XMLHttpRequest} request */
  function finish(request) {
    progress.hidden = true;
    showChosen();
    const page = /** @type {Document | null} */ (request.response);
    const main = page?.querySelector("main");
    const question = page?.querySelector("[data-question]");
    if (question) {
      refusal.replaceChildren(question);
    } else if (request.status === 200 && request.responseURL !== form.action) {
      location.assign(request.responseURL);
    } else if (request.status === 200 && main) {
      showSummary(main.outerHTML);
      history.pushState({ summary: main.outerHTML }, "");
    } else if (request.status === 401) {
      // Leaving this page would lose the chosen files.
      const link = Object.assign(document.createElement("a"), { href: "/sign-in", target: "_blank" });
      link.textContent = "Sign in in another tab";
      refuse("You are signed out, so nothing was saved. ");
      refusal.firstElementChild?.append(link, ", then send it again from here.");
    } else {
      // The form stays as it is, so the chosen files are kept with the text.
      const reason = page?.querySelector("[role=alert], main h1 + p")?.textContent;
      refuse(
        reason ?? "The upload did not get through. Check the connection and the size (64 MiB at most), and try again.",
      );
    }
  }

  function send() {
    const data = new FormData(form);
    for (const { path, file } of dropped) data.append("files", file, path);
    const request = new XMLHttpRequest(); // fetch does not report an upload's progress
    request.upload.onprogress = ({ loaded, total }) => {
      progress.value = loaded / total;
      chosen.value = `Uploading: ${Math.floor((100 * loaded) / total)}%`;
    };
    request.upload.onload = () => {
      progress.removeAttribute("value");
      chosen.value = "Judging…";
    };
    request.onloadend = () => finish(request);
    request.open("POST", form.action);
    request.responseType = "document";
    request.send(data);
    progress.hidden = false;
    refusal.replaceChildren();
  }

  form.addEventListener("change", showChosen);
  form.addEventListener("submit", (event) => {
    if (names().length === 0) return;
    event.preventDefault();
    if (progress.hidden) send();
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
      refuse("The browser could not read what was dropped. Use “Choose files” instead.");
    }
    showChosen();
  });
}

/**
 * Shows a batch's summary. It has no address, so the browser's history keeps it
 * for Back and for a reload.
 * @param {string} html
 */
function showSummary(html) {
  const main = /** @type {HTMLElement} */ (new DOMParser().parseFromString(html, "text/html").querySelector("main"));
  document.querySelector("main")?.replaceWith(main);
  main.querySelector("h1")?.focus();
  addEventListener("popstate", () => location.reload());
}

const form = document.querySelector("[data-upload]");
const check = document.querySelector(".check");
if (history.state?.summary) showSummary(history.state.summary);
else if (form instanceof HTMLFormElement) enhance(form);
else if (check) takeDrops(check);
addEventListener("popstate", ({ state }) => state?.summary && showSummary(state.summary));
