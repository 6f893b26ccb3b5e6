// Files and folders that are dropped on a page.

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

/**
 * Takes drops anywhere on the page, since the browser would otherwise open the file in its place.
 * A file dropped on the box for a program's output goes in that box's picker.
 * @param {Element} zone what shows that a drop is welcome
 * @param {(files: Promise<Chosen[]>) => void} [onInputs] without it, every drop is an output
 */
export function takeDrops(zone, onInputs) {
  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    zone.classList.add("dropping");
  });
  document.addEventListener("dragleave", () => zone.classList.remove("dropping"));
  document.addEventListener("drop", (event) => {
    const { dataTransfer, target } = event;
    if (!dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    zone.classList.remove("dropping");
    const picker = /** @type {HTMLInputElement} */ (zone.querySelector("[name=answer]"));
    const details = picker.closest("details");
    if (onInputs && !(target instanceof Node && details?.contains(target))) {
      onInputs(droppedFiles(dataTransfer));
    } else {
      picker.files = dataTransfer.files;
      if (details) details.open = true;
    }
    zone.scrollIntoView({ block: "nearest" });
    /** @type {HTMLElement} */ (zone.querySelector("button:not([type])")).focus();
  });
}
