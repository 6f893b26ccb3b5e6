// Ties the list of faults to the board: pointing at either lights both.

import { find, reveal } from "./page.js";
import { light, nameOf, paint, parsePlaces, placesNear, pointOn } from "./places.js";

/** @import { Place } from "./places.js" */

/** @param {Element} [item] of the list */
const placesOf = (item) => parsePlaces(item?.getAttribute("data-places"));

export class Faults {
  #list = find(".fault-list", HTMLOListElement);
  /** @type {Map<string, Element>} */
  #byPlace = new Map();
  /** @type {Element | undefined} */
  #lit;
  #svg;

  /** @param {SVGSVGElement} svg */
  constructor(svg) {
    this.#svg = svg;
    this.#index();
    for (const type of ["pointerover", "focusin"]) {
      this.#list.addEventListener(type, ({ target }) => {
        if (!(target instanceof Element)) return;
        this.#light(target.closest("li") ?? undefined);
        light(svg, placesOf(this.#lit));
      });
    }
    // A finger leaves as soon as it lifts, so its fault stays lit.
    this.#list.addEventListener("pointerleave", ({ pointerType }) => pointerType === "mouse" && this.#light());
    this.#list.addEventListener("focusout", () => this.#light());
    const point = (/** @type {MouseEvent} */ event) => {
      const place = placesNear(pointOn(svg, event)).find((name) => this.#byPlace.has(name));
      this.#light(this.#byPlace.get(place ?? ""));
      if (this.#lit) reveal(this.#list, this.#lit);
    };
    svg.addEventListener("pointermove", point);
    svg.addEventListener("pointerdown", point);
  }

  /** @param {{message: string, places: Place[]}[]} faults replace those that the server drew */
  show(faults) {
    this.#light();
    const items = faults.slice(0, Number(this.#list.dataset.limit)).map(({ message, places }) => {
      const item = document.createElement("li");
      item.tabIndex = 0;
      item.dataset.places = places.map(nameOf).join(" ");
      item.textContent = message;
      return item;
    });
    this.#list.replaceChildren(...items);
    this.#index();
    paint(
      this.#svg,
      "faults",
      faults.flatMap(({ places }) => places.map(nameOf)),
    );
  }

  #index() {
    this.#byPlace.clear();
    for (const item of this.#list.children) {
      for (const place of placesOf(item)) this.#byPlace.set(place, item);
    }
  }

  /**
   * Lights a fault without scrolling the board, which may be under a finger.
   * @param {Element} [item]
   */
  #light(item) {
    if (item === this.#lit) return;
    this.#lit?.classList.remove("lit");
    this.#lit = item;
    item?.classList.add("lit");
    paint(this.#svg, "lit", placesOf(item));
  }
}
