// Asks the server for a part of a page again and again, while its work goes on.

const stoppedNotice = Object.assign(document.createElement("p"), {
  id: "stopped",
  className: "notice warn",
  role: "alert",
  textContent: "This page no longer updates: you may be signed out. Reload it to go on.",
});

/**
 * Reports whether asking again would get the same answer, as after the session has ended.
 * @param {Response} reply
 */
const isRefusal = ({ redirected, status }) => redirected || (status >= 400 && status < 500 && status !== 429);

/**
 * Returns a function that starts polling, in place of any polling under way. Its
 * argument is the first pause in milliseconds. The pauses then grow to the longest.
 * A refusal ends the polling, and the page says so.
 * @param {() => string} address
 * @param {(fresh: Document) => boolean} show takes what the server drew, which is empty
 *   if it could not be reached, and returns whether to ask again
 * @param {number} [longest] in milliseconds
 * @returns {(pause: number) => Promise<void>}
 */
export function poller(address, show, longest = 1000) {
  let timer = 0;
  let latest = 0;
  return async function poll(pause) {
    clearTimeout(timer);
    const turn = ++latest;
    const began = performance.now();
    // The server may be restarting, which its pending work outlives.
    const reply = await fetch(address()).catch(() => null);
    const html = reply?.ok ? await reply.text().catch(() => "") : "";
    if (turn !== latest) return;
    if (reply && isRefusal(reply)) {
      document.querySelector("main")?.prepend(stoppedNotice);
      return;
    }
    stoppedNotice.remove();
    if (show(new DOMParser().parseFromString(html, "text/html"))) {
      // A page that is slow to draw, or out of sight, is asked for less often.
      const wait = document.hidden ? 3000 : Math.max(pause, 5 * (performance.now() - began));
      timer = window.setTimeout(poll, wait, Math.min(pause * 1.5, longest));
    }
  };
}
