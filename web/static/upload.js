// The upload form's comforts: dropped files and folders, and a progress bar.

/** @typedef {{ path: string, file: File }} Chosen */

/**
 * Lists the files at and under a dropped entry, with their paths.
 * @param {FileSystemEntry} entry
 * @returns {Promise<Chosen[]>}
 */
async function filesUnder(entry) {
  if (entry.isFile) {
    /** @type {File} */
    const file = await new Promise((found, failed) => /** @type {FileSystemFileEntry} */ (entry).file(found, failed));
    return [{ path: entry.fullPath.replace(/^\//, ""), file }];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @type {Chosen[]} */
  const files = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const some = await new Promise((found, failed) => reader.readEntries(found, failed));
    if (some.length === 0) return files;
    for (const child of some) files.push(...(await filesUnder(child)));
  }
}

/**
 * @param {DataTransfer} transfer
 * @returns {Promise<Chosen[]>}
 */
async function droppedFiles(transfer) {
  // The items can only be read while the event lasts.
  const found = [...transfer.items].map((item) => {
    const entry = item.webkitGetAsEntry();
    const file = item.getAsFile();
    return entry ? filesUnder(entry) : file ? [{ path: file.name, file }] : [];
  });
  return (await Promise.all(found)).flat();
}

/** @param {HTMLFormElement} form */
function enhance(form) {
  const chosen = /** @type {HTMLOutputElement} */ (form.querySelector("[data-chosen]"));
  const progress = /** @type {HTMLProgressElement} */ (form.querySelector("progress"));
  const refusal = /** @type {HTMLElement} */ (form.querySelector("[data-refusal]"));
  const pickers = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("[name=files]")]);
  /** @type {Chosen[]} */
  let dropped = [];

  /** @returns {string[]} */
  const names = () => [
    ...dropped.map(({ path }) => path),
    ...pickers.flatMap((picker) => [...(picker.files ?? [])].map((file) => file.name)),
  ];

  function showChosen() {
    const all = names();
    chosen.value = all.length > 1 ? `${all.length} files` : all.join();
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
    if (request.status === 200 && request.responseURL !== form.action) {
      location.assign(request.responseURL);
    } else if (request.status === 200 && main) {
      document.querySelector("main")?.replaceWith(main); // a batch's summary
      main.querySelector("h1")?.focus();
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

  // The whole page takes a drop: a near miss would otherwise leave it.
  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    form.classList.add("dropping");
  });
  document.addEventListener("dragleave", () => form.classList.remove("dropping"));
  document.addEventListener("drop", async (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    form.classList.remove("dropping");
    try {
      dropped = await droppedFiles(event.dataTransfer);
    } catch {
      refuse("The browser could not read what was dropped. Use “Choose files” instead.");
    }
    showChosen();
    form.scrollIntoView({ block: "nearest" });
    /** @type {HTMLElement} */ (form.querySelector("button")).focus();
  });
}

const form = document.querySelector("[data-upload]");
if (form instanceof HTMLFormElement) enhance(form);
