// Pages through a scoreboard that is taller than the screen, until someone takes over.

import { find } from "./page.js";

const frame = find(".scoreboard", HTMLElement);
const pause = 10_000;

const timer = setInterval(() => {
  const atEnd = frame.scrollTop + frame.clientHeight >= frame.scrollHeight - 1;
  frame.scrollTo({ top: atEnd ? 0 : frame.scrollTop + frame.clientHeight * 0.8 });
}, pause);

for (const type of ["wheel", "pointerdown", "keydown"]) frame.addEventListener(type, () => clearInterval(timer));
