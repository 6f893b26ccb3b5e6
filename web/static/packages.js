// Says that packages are being added, which can take minutes, and keeps a
// second click from starting the upload again.

const form = document.querySelector(".add-packages");

/** @param {boolean} busy */
function showBusy(busy) {
  const button = form?.querySelector("button");
  const status = form?.querySelector("[role=status]");
  if (!button || !status) return;
  button.disabled = busy;
  status.textContent = busy ? "Adding… A large contest takes a few minutes. Keep this page open." : "";
}

form?.addEventListener("submit", () => showBusy(true));
// Back may bring the page out of the browser's cache as it was left.
addEventListener("pageshow", () => showBusy(false));
