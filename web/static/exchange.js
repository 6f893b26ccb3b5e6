// Steps through the exchange of an interactive problem, by its buttons, its lines or the keys.

import { find, onKeys, reveal, write } from "./page.js";

const form = find(".exchange", HTMLFormElement);
const list = find(".conversation", HTMLElement, form);
const lines = [...list.querySelectorAll("button")];
let step = 1 + lines.findIndex((line) => line.ariaCurrent);

/** @param {number} wanted a line, from 1 */
function goTo(wanted) {
  lines[step - 1].ariaCurrent = null;
  step = Math.min(Math.max(wanted, 1), lines.length);
  const line = lines[step - 1];
  line.ariaCurrent = "step";
  reveal(list, line);
  write(find("[role=status]", HTMLElement, form), line.dataset.status ?? "");
  history.replaceState(history.state, "", `?step=${step}`);
}

/** @type {Record<string, () => void>} */
const moves = {
  first: () => goTo(1),
  previous: () => goTo(step - 1),
  next: () => goTo(step + 1),
  last: () => goTo(lines.length),
};

form.addEventListener("submit", (event) => {
  const button = event.submitter;
  if (!(button instanceof HTMLButtonElement)) return;
  event.preventDefault();
  if (button.dataset.go) moves[button.dataset.go]();
  else goTo(Number(button.value));
});
onKeys({ ArrowLeft: moves.previous, ArrowRight: moves.next, Home: moves.first, End: moves.last });
reveal(list, lines[step - 1]);
