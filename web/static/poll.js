// Asks the server for a part of a page again and again, while its work goes on.

/**
 * Returns a function that starts polling, in place of any polling under way. Its
 * argument is the first pause in milliseconds. The pauses then grow to a second.
 * @param {() => string} address
 * @param {(fresh: Document) => boolean} show takes what the server drew, which is empty
 *   if it could not be reached, and returns whether to ask again
 * @param {() => void} [onRefusal] ends the polling after a status of 4xx, in place of show
 * @returns {(pause: number) => Promise<void>}
 */
export function poller(address, show, onRefusal) {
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
    if (onRefusal && reply && (reply.redirected || (reply.status >= 400 && reply.status < 500))) {
      onRefusal();
    } else if (show(new DOMParser().parseFromString(html, "text/html"))) {
      // A page that is slow to draw, or out of sight, is asked for less often.
      const wait = document.hidden ? 3000 : Math.max(pause, 5 * (performance.now() - began));
      timer = window.setTimeout(poll, wait, Math.min(pause * 1.5, 1000));
    }
  };
}
