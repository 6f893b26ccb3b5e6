// Line numbers beside the text of a malformed input.

/**
 * Numbers the lines of a box, and opens it at the place in its data-line and data-column.
 * @param {HTMLTextAreaElement} box
 */
export function numberLines(box) {
  const fault = Number(box.dataset.line);
  const numbers = Object.assign(document.createElement("pre"), { ariaHidden: "true" });
  const mark = Object.assign(document.createElement("mark"), { textContent: String(fault) });
  const frame = Object.assign(document.createElement("div"), { className: "numbered" });
  box.replaceWith(frame);
  frame.append(numbers, box);

  function follow() {
    numbers.scrollTop = box.scrollTop;
  }

  function count() {
    const all = box.value.split("\n").map((_, i) => `${i + 1}\n`);
    if (fault < 1 || fault > all.length) numbers.replaceChildren(all.join(""));
    else numbers.replaceChildren(all.slice(0, fault - 1).join(""), mark, "\n", all.slice(fault).join(""));
    follow();
  }

  box.addEventListener("input", count);
  box.addEventListener("scroll", follow);
  addEventListener("pageshow", count);
  count();
  if (!mark.isConnected) return;

  const lines = box.value.split("\n");
  const before = [...lines[fault - 1]].slice(0, Math.max(0, Number(box.dataset.column) - 1)).join("");
  const caret = [...lines.slice(0, fault - 1), before].join("\n").length;
  box.setSelectionRange(caret, caret);
  box.focus({ preventScroll: true });
  box.scrollTop = mark.offsetTop - box.clientHeight / 2;
  const letterWidth = mark.offsetWidth / String(fault).length;
  box.scrollLeft = before.length * letterWidth - box.clientWidth / 2;
  follow();
}
