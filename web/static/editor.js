// Lets a person solve or repair a drawing, with hints, and submit the result.

import { find, messageOf, onActions, onKeys, onSubmit, post } from "./page.js";
import { Pencil } from "./pencil.js";
import { light, nameOf, paint, parsePlaces } from "./places.js";
import { Sheet } from "./sheet.js";

/** @import { Faults } from "./faults.js" */
/** @import { Place } from "./places.js" */
/** @import { Change } from "./sheet.js" */

/**
 * @typedef {object} Hint
 * @property {string} message
 * @property {Place} [wrong]
 * @property {Place[]} [clash]
 * @property {{reason: string, lines?: Place[], crosses?: Place[], because?: Place[]}[]} [deductions]
 */

export class Editor {
  #panel = find(".editor", HTMLElement);
  #svg = find(".stage .board", SVGSVGElement);
  #advice = find(".advice", HTMLElement, this.#panel);
  #applyButton = find("[data-action=apply]", HTMLButtonElement, this.#panel);
  #sheet = new Sheet(this.#panel.dataset.key ?? "", parsePlaces(this.#panel.dataset.lines));
  #blank = !this.#panel.dataset.lines;
  /** @type {Change[]} what the hint on show would do */
  #hinted = [];
  /** Counts edits, so that the reply about an older drawing is dropped. */
  #edits = 0;
  #checkTimer = 0;
  #faults;

  /** @param {Faults} faults */
  constructor(faults) {
    this.#faults = faults;
    onActions({
      edit: () => {
        this.#start();
        find(".stage .frame", HTMLElement).focus({ preventScroll: true });
      },
    });
    if (this.#blank || this.#sheet.resumed) this.#start();
  }

  #start() {
    const sheet = this.#sheet;
    const undo = () => sheet.undo();
    const apply = () => sheet.edit(this.#hinted);
    const hint = () => this.#hint();
    this.#panel.hidden = false;
    this.#panel.closest(".viewer")?.classList.add("editing");
    new Pencil(sheet, { width: Number(this.#panel.dataset.width), height: Number(this.#panel.dataset.height) });
    onActions({ undo, hint, apply, reset: () => sheet.reset() });
    onKeys({ Backspace: undo, u: undo, "Control+z": undo, h: () => (this.#hinted.length > 0 ? apply() : hint()) });
    onSubmit(
      find("form", HTMLFormElement, this.#panel),
      () => ({ lines: sheet.all("line").join(" ") }),
      ({ id }) => {
        sheet.forget();
        return `/submissions/${id}/cases/1`;
      },
    );
    sheet.onChange = () => this.#draw();
    this.#draw();
  }

  #draw() {
    this.#edits++;
    paint(this.#svg, "line-1", this.#sheet.all("line"));
    paint(this.#svg, "crosses", this.#sheet.all("cross"));
    this.#showHint({ message: "" });
    clearTimeout(this.#checkTimer);
    this.#checkTimer = window.setTimeout(() => this.#check(), 120);
  }

  /** Asks the judge. An unfinished puzzle is full of faults, so only a repair shows them. */
  async #check() {
    const [edits, lines] = [this.#edits, this.#sheet.all("line").join(" ")];
    const result = await post(this.#panel.dataset.check ?? "", { lines }).catch((error) => ({
      summary: messageOf(error),
    }));
    if (edits !== this.#edits) return;
    let words = result.summary;
    if (result.valid) words = `Solved: ${result.summary}.`;
    else if (result.faults) words = this.#blank || !lines ? "Not solved yet." : `Not valid yet: ${result.summary}.`;
    find(".score", HTMLElement, this.#panel).textContent = words;
    this.#panel.classList.toggle("solved", result.valid === true);
    if (!this.#blank && result.faults) this.#faults.show(result.faults);
  }

  async #hint() {
    const [edits, url] = [this.#edits, this.#panel.dataset.hints];
    if (!url) return;
    this.#showHint({ message: "Thinking…" });
    const sofar = { lines: this.#sheet.all("line").join(" "), crosses: this.#sheet.all("cross").join(" ") };
    const hint = await post(url, sofar).catch((error) => ({ message: messageOf(error) }));
    if (edits === this.#edits) this.#showHint(hint);
  }

  /** @param {Hint} hint */
  #showHint({ message, wrong, clash = [], deductions = [] }) {
    const mistake = wrong ?? clash.at(-1);
    this.#hinted = mistake ? [[nameOf(mistake), undefined]] : [];
    for (const { lines = [], crosses = [] } of deductions) {
      for (const place of lines) this.#hinted.push([nameOf(place), "line"]);
      for (const place of crosses) this.#hinted.push([nameOf(place), "cross"]);
    }
    const last = deductions.at(-1);
    light(this.#svg, (wrong ? [wrong] : [...clash, ...(last?.lines ?? []), ...(last?.because ?? [])]).map(nameOf));
    this.#advice.replaceChildren(message);
    if (deductions.length > 1) {
      const steps = this.#advice.appendChild(document.createElement("ol"));
      steps.tabIndex = 0;
      for (const { reason } of deductions) steps.appendChild(document.createElement("li")).textContent = reason;
    }
    if (this.#hinted.length === 0 && document.activeElement === this.#applyButton) {
      find("[data-action=hint]", HTMLElement, this.#panel).focus();
    }
    this.#applyButton.hidden = this.#hinted.length === 0;
  }
}
