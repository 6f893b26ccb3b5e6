// Lets a person solve or repair a drawing, with hints, and submit the result.

import { downloadDrawing } from "./downloads.js";
import { offerDrafts } from "./draft-offers.js";
import { DrawingInput } from "./input.js";
import { Marks } from "./marks.js";
import { counted, find, messageOf, onActions, onKeys, onSubmit, post, write } from "./page.js";
import { light, nameOf, paint, parsePlaces } from "./places.js";

/** @import { Faults } from "./faults.js" */
/** @import { Place } from "./places.js" */
/** @import { Change, Mark } from "./marks.js" */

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
  #form = find("form", HTMLFormElement, this.#panel);
  #unsolvedButton = find(".submit-unsolved", HTMLButtonElement, this.#form);
  #heading = find(".stage h2", HTMLElement);
  #originalHeading = this.#heading.textContent;
  #restored = find(".restored", HTMLElement);
  #marks = new Marks(this.#panel.dataset.key ?? "", parsePlaces(this.#panel.dataset.lines));
  #blank = !this.#panel.dataset.lines;
  /** @type {Change[]} what the hint on show would do */
  #hinted = [];
  /** Counts edits, so that the reply about an older drawing is dropped. */
  #edits = 0;
  #checkTimer = 0;
  #drawOffers = offerDrafts(
    this.#marks.draft,
    (marks) => `drawing of ${counted(JSON.parse(marks).length, "mark")}`,
    (kept) => {
      this.#marks.draft.take(kept);
      location.reload(); // the page starts from the draft that this tab last took
    },
  );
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
    this.#restored.hidden = !this.#marks.changed;
    if (this.#blank || this.#marks.changed) this.#start();
  }

  #start() {
    const marks = this.#marks;
    const reset = () => {
      marks.reset();
      this.#restored.hidden = true;
    };
    const apply = () => marks.edit(this.#hinted);
    const hint = () => this.#hint();
    this.#panel.hidden = false;
    this.#panel.closest(".viewer")?.classList.add("editing");
    new DrawingInput(marks, { width: Number(this.#panel.dataset.width), height: Number(this.#panel.dataset.height) });
    onActions({ hint, apply, reset });
    onKeys({ h: () => (this.#hinted.length > 0 ? apply() : hint()) });
    this.#offerSubmit();
    downloadDrawing(this.#svg, find("[name=name]", HTMLInputElement, this.#form).value);
    marks.onChange = () => this.#draw();
    this.#draw();
  }

  /** An unsolved drawing takes a second button, which Enter never presses, and stays as a draft. */
  #offerSubmit() {
    let solved = false;
    onSubmit(
      this.#form,
      async (button) => {
        const lines = this.#marks.all("line").join(" ");
        solved = (await post(this.#panel.dataset.check ?? "", { lines })).valid;
        if (solved || button === this.#unsolvedButton) return { lines };
        this.#unsolvedButton.hidden = false;
        throw new Error("This drawing is not a solution yet, so it was not submitted.");
      },
      ({ id }) => {
        if (solved) this.#marks.forget();
        return `/submissions/${id}/cases/1`;
      },
    );
  }

  #draw() {
    this.#edits++;
    this.#drawOffers();
    write(this.#heading, this.#marks.changed ? "Your draft" : this.#originalHeading);
    write(find("[role=alert]", HTMLElement, this.#form), "");
    this.#unsolvedButton.hidden = true;
    paint(this.#svg, "line-1", this.#marks.all("line"));
    paint(this.#svg, "crosses", this.#marks.all("cross"));
    this.#showHint({ message: "" });
    clearTimeout(this.#checkTimer);
    this.#checkTimer = window.setTimeout(() => this.#check(), 120);
  }

  /** Has the server check the drawing. An unfinished puzzle is full of faults, so only a repair shows them. */
  async #check() {
    const [edits, lines] = [this.#edits, this.#marks.all("line").join(" ")];
    const result = await post(this.#panel.dataset.check ?? "", { lines }).catch((error) => ({
      summary: messageOf(error),
    }));
    if (edits !== this.#edits) return;
    let words = result.summary;
    if (result.valid) words = `Solved: ${result.summary}.`;
    else if (result.faults) words = this.#blank || !lines ? "Not solved yet." : `Not valid yet: ${result.summary}.`;
    write(find(".score", HTMLElement, this.#panel), words);
    this.#panel.classList.toggle("solved", result.valid === true);
    if (!this.#blank && result.faults) this.#faults.show(result.faults);
  }

  async #hint() {
    const [edits, url] = [this.#edits, this.#panel.dataset.hints];
    if (!url) return;
    this.#showHint({ message: "Thinking…" });
    const soFar = { lines: this.#marks.all("line").join(" "), crosses: this.#marks.all("cross").join(" ") };
    const hint = await post(url, soFar).catch((error) => ({ message: messageOf(error) }));
    if (edits !== this.#edits) return;
    this.#showHint(hint);
    this.#advice.scrollIntoView({ block: "nearest" });
  }

  /** @param {Hint} hint */
  #showHint({ message, wrong, clash = [], deductions = [] }) {
    const mistakes = (wrong ? [wrong] : clash).map(nameOf);
    const lines = deductions.flatMap((step) => step.lines ?? []).map(nameOf);
    const crosses = deductions.flatMap((step) => step.crosses ?? []).map(nameOf);
    /** @type {(segments: string[], mark: Mark) => Change[]} */
    const changes = (segments, mark) => segments.map((segment) => [segment, mark]);
    this.#hinted = [...changes(mistakes.slice(-1), undefined), ...changes(lines, "line"), ...changes(crosses, "cross")];
    paint(this.#svg, "added", lines);
    paint(this.#svg, "removed", crosses);
    light(this.#svg, [...mistakes, ...(deductions.at(-1)?.because ?? []).map(nameOf)]);

    // The message has the last step's reason.
    this.#advice.replaceChildren(message);
    if (deductions.length > 1) {
      const steps = this.#advice.appendChild(document.createElement("ol"));
      steps.tabIndex = 0;
      for (const step of deductions.slice(0, -1)) {
        steps.appendChild(document.createElement("li")).textContent = step.reason;
      }
    }
    if (this.#hinted.length === 0 && document.activeElement === this.#applyButton) {
      find("[data-action=hint]", HTMLElement, this.#panel).focus();
    }
    this.#applyButton.hidden = this.#hinted.length === 0;
  }
}
