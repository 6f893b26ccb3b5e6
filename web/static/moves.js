// A game in words and numbers: the list of moves, and the choice at each.

import { formatColours } from "./flood.js";
import { counted, find, number, reveal, write } from "./page.js";
import { chip } from "./tiles.js";

/** @import { Game } from "./flood.js" */
/** @import { Own, Beside } from "./viewer.js" */

/**
 * Returns a step in words.
 * @param {Game} game
 * @param {number} step
 * @param {number[]} slips
 */
export function describe({ moves, flooded, board }, step, slips) {
  const held = `${number(flooded[step])} of ${counted(board.tiles.length, "tile")} flooded.`;
  if (step === 0) return `Start: ${held}`;
  const gain = counted(flooded[step] - flooded[step - 1], "tile");
  const move = `Move ${number(step)} of ${number(moves.length)}: colour ${formatColours([moves[step - 1]])}`;
  const slip = slips.includes(step) ? " It loses ground: the finish is no nearer." : "";
  return `${move} gains ${gain}; ${held}${slip}`;
}

/**
 * Fills the table of what each colour would gain after a step.
 * @param {Game} game
 * @param {number} step
 */
export function showChoice(game, step) {
  const gains = game.gainsAt(step);
  const most = Math.max(...gains);
  const tie = gains.indexOf(most) !== gains.lastIndexOf(most);
  const played = game.moves.slice(0, step);
  find("#choice", HTMLElement).textContent =
    most > 0 ? `The choice for move ${number(step + 1)}` : "The board is one colour";
  document.querySelectorAll(".gains tbody tr").forEach((row, i) => {
    const next = game.moves[step] === i + 1;
    const notes = [most > 0 && gains[i] === most && (tie ? "tie" : "most"), next && "chosen"];
    const bar = find("progress", HTMLProgressElement, row);
    bar.max = Math.max(1, most);
    bar.value = gains[i];
    row.classList.toggle("chosen", next);
    write(find(".gain", HTMLElement, row), number(gains[i]));
    write(find(".note", HTMLElement, row), notes.filter(Boolean).join(", "));
    write(find(".count", HTMLElement, row), number(played.filter((colour) => colour === i + 1).length));
  });
  const chosen = document.querySelector(".gains .chosen");
  if (chosen) reveal(find(".gains > div", HTMLElement), chosen);
}

/**
 * Says so if the move that the table shows loses ground. The best game's colour is
 * named only if the games have not parted, as it then plays on the same board.
 * @param {Own} own
 * @param {Beside | null} best
 * @param {number} step
 */
export function showSlip({ game: { moves }, slips }, best, step) {
  const worse = slips.includes(step + 1) ? moves[step] : 0;
  const parting = best?.game.moves.findIndex((colour, i) => colour !== moves[i]);
  const better = worse && best && parting === step ? best.game.moves[step] : 0;
  const words = [
    worse && `Next, move ${number(step + 1)} loses ground:`,
    worse && `after colour ${formatColours([worse])} the finish is no nearer.`,
    better && `The ${best?.title.toLowerCase()} plays colour ${formatColours([better])}.`,
  ];
  write(find("#slip", HTMLElement), words.filter(Boolean).join(" "));
  document.querySelectorAll(".gains tbody tr").forEach((row, i) => {
    row.classList.toggle("worse", worse === i + 1);
    row.classList.toggle("better", better === i + 1);
  });
}

/**
 * Makes the list show a game. It keeps the moves that it shares with the last.
 * @param {Game} game
 * @param {Game} last
 * @param {number[]} slips
 */
export function listMoves(game, last, slips) {
  const list = find(".steps", HTMLElement);
  const items = list.getElementsByTagName("li");
  let kept = 0;
  while (kept < game.moves.length && game.moves[kept] === last.moves[kept]) kept++;
  for (const item of [...items].slice(kept)) item.remove();
  for (const block of list.querySelectorAll("ol:empty")) block.remove();
  for (let step = kept + 1; step <= game.moves.length; step++) {
    if ((step - 1) % Number(list.dataset.block) === 0) list.appendChild(document.createElement("ol")).start = step;
    list.lastElementChild?.appendChild(document.createElement("li")).append(buttonFor(game, step));
  }
  for (const item of list.querySelectorAll(".slip")) item.classList.remove("slip");
  for (const step of slips) items[step - 1].classList.add("slip");
}

/**
 * @param {Game} game
 * @param {number} step
 */
function buttonFor({ moves, flooded }, step) {
  const button = document.createElement("button");
  button.dataset.step = String(step);
  button.tabIndex = -1;
  button.appendChild(document.createElement("span")).textContent = String(step);
  button.append(chip(moves[step - 1]).cloneNode(true), `+${flooded[step] - flooded[step - 1]}`);
  return button;
}
