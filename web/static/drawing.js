// The page of a case that is drawn, and is no game.

import { Editor } from "./editor.js";
import { Faults } from "./faults.js";
import { find, offerKeys, onActions } from "./page.js";
import { followSearch } from "./search.js";

const faults = new Faults(find(".stage .board", SVGSVGElement));
if (document.querySelector(".editor")) {
  new Editor(faults);
  offerKeys();
}
followSearch(() => {});
onActions({ print: () => print() });
