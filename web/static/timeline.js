// The controls of a replay. Buttons, keys, the slider, the list of steps and the
// graph all call one "go to step".

import { addressWith, setQuery } from "./address.js";
import { find, onActions, onKeys, reveal, write } from "./page.js";

export class Timeline {
  #controls = find(".transport", HTMLElement);
  #slider = find("[type=range]", HTMLInputElement, this.#controls);
  #speed = find("select", HTMLSelectElement, this.#controls);
  #toggle = find("[data-action=run]", HTMLButtonElement, this.#controls);
  /** @type {HTMLElement} an empty one, if the replay lists no steps */
  #list = document.querySelector(".steps") ?? document.createElement("div");
  #buttons = this.#list.getElementsByTagName("button");
  /** @type {HTMLElement | undefined} the list is one stop for the Tab key, however long it is */
  #stop;
  #status = find("#status", HTMLElement);
  #timer = 0;
  #draw;

  /** What the query calls a step. */
  name = this.#slider.name;
  step = this.#slider.valueAsNumber;

  /** @param {(step: number, from: number) => string} draw shows a step, and returns it in words */
  constructor(draw) {
    this.#draw = draw;
    this.#slider.addEventListener("input", () => this.go(this.#slider.valueAsNumber));
    this.#slider.form?.addEventListener("submit", (event) => event.preventDefault());
    document.addEventListener("click", (event) => {
      const link = event.target instanceof Element && event.target.closest("[data-step]");
      if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      this.go(Number(link.getAttribute("data-step")));
    });
    onActions({ run: () => this.#runOrPause() });
    onKeys({
      ArrowLeft: () => this.go(this.step - 1),
      ArrowRight: () => this.go(this.step + 1),
      Home: () => this.go(0),
      End: () => this.go(this.last),
      " ": () => this.#runOrPause(),
    });
    for (const button of this.#buttons) button.tabIndex = -1;
    this.#markStep();
  }

  get last() {
    return Number(this.#slider.max);
  }

  set last(last) {
    this.#slider.max = String(last);
  }

  /** The time from one step to the next, in milliseconds. */
  get interval() {
    return 800 / Number(this.#speed.value);
  }

  /**
   * Pauses, and shows a step.
   * @param {number} step
   */
  go(step) {
    this.#pause();
    this.#show(step);
    setQuery(this.name, String(this.step));
  }

  /** Shows the same step again, after a change to what is replayed. */
  refresh() {
    this.#show(this.step);
  }

  /** @param {number} step */
  #show(step) {
    const from = this.step;
    this.step = Math.max(0, Math.min(step, this.last));
    write(this.#status, this.#draw(this.step, from));
    this.#slider.valueAsNumber = this.step;
    this.#markStep();
  }

  #markStep() {
    const targets = [0, Math.max(0, this.step - 1), Math.min(this.step + 1, this.last), this.last];
    this.#controls.querySelectorAll("a[data-step]").forEach((link, i) => {
      link.setAttribute("data-step", String(targets[i]));
      link.setAttribute("href", addressWith(this.name, targets[i]));
      link.ariaDisabled = String(targets[i] === this.step);
    });
    this.#stop?.removeAttribute("aria-current");
    this.#stop?.setAttribute("tabindex", "-1");
    this.#stop = this.#buttons[Math.max(1, Math.min(this.step, this.#buttons.length)) - 1];
    if (!this.#stop) return;
    if (this.#stop.dataset.step === String(this.step)) this.#stop.ariaCurrent = "step";
    this.#stop.tabIndex = 0;
    reveal(this.#list, this.#stop);
  }

  #runOrPause() {
    if (this.#timer) return this.#pause();
    this.#toggle.ariaLabel = "Pause";
    const advance = () => {
      this.#show(this.step === this.last ? 0 : this.step + 1);
      setQuery(this.name, String(this.step));
      if (this.step === this.last) this.#pause();
      else this.#timer = window.setTimeout(advance, this.interval);
    };
    advance();
  }

  #pause() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#toggle.ariaLabel = "Play";
  }
}
