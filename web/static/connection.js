// Takes back the message that the archive cannot be reached, once it can.

const UNREACHABLE = "The archive cannot be reached. Your work is still here: try again.";
let timer = 0;

async function check() {
  const isBack = await fetch("/healthz", { cache: "no-store" }).then(
    (reply) => reply.ok,
    () => false,
  );
  if (!isBack) {
    checkSoon();
    return;
  }
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let text = texts.nextNode(); text; text = texts.nextNode()) {
    if (text.nodeValue === UNREACHABLE) text.nodeValue = "";
  }
}

function checkSoon() {
  clearTimeout(timer);
  timer = window.setTimeout(check, 2000);
}

/** Returns the error for a request that did not get through. Its message goes from the page when the archive is back. */
export function unreachable() {
  checkSoon();
  return new Error(UNREACHABLE);
}
