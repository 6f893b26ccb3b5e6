// The address of what a case's page now shows. Scripts change it as the page
// changes, and links are made from it: the browser's own copy lags behind.

const address = new URL(location.href);
let timer = 0;

/**
 * Sets a part of the page's query, or removes it for null. The browser hears of
 * it after a pause, since some refuse a quick run of changes.
 * @param {string} name
 * @param {string | null} value
 */
export function setQuery(name, value) {
  if (value === null) address.searchParams.delete(name);
  else address.searchParams.set(name, value);
  updateSignInLinks();
  clearTimeout(timer);
  timer = window.setTimeout(() => history.replaceState(history.state, "", address.pathname + address.search), 100);
}

/**
 * Returns the address with one number in its query set.
 * @param {string} name
 * @param {number} value
 */
export function addressWith(name, value) {
  const query = new URLSearchParams(address.search);
  query.set(name, String(value));
  return `?${query}`;
}

/** Makes every sign-in lead back to what the page shows, not to the page as it was loaded. */
export function updateSignInLinks() {
  const query = new URLSearchParams({ next: address.pathname + address.search });
  for (const link of document.querySelectorAll('a[href^="/sign-in"]')) link.setAttribute("href", `/sign-in?${query}`);
}
