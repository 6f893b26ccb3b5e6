// The page of a case that is drawn, and is no game.

import { Editor } from "./editor.js";
import { Faults } from "./faults.js";
import { find, offerKeys, onActions } from "./page.js";
import { followSearch } from "./search.js";
import { offerZoom } from "./zoom.js";

const svg = find(".stage .board", SVGSVGElement);
const faults = new Faults(svg);
if (document.querySelector(".editor")) {
  new Editor(faults);
  offerKeys();
}
offerZoom(svg);
followSearch(() => {});
onActions({ print: () => print() });
