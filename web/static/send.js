// Sends a form that holds files without leaving the page. A page that the server draws
// cannot hold files, so this is what keeps them when the form is refused.

/** @type {WeakSet<HTMLFormElement>} */
const underWay = new WeakSet();

const NOTICE = ".notice:is([role=alert], [data-question])";

/** @param {(string | Node)[]} parts */
export function notice(...parts) {
  const element = Object.assign(document.createElement("p"), { className: "notice bad", role: "alert" });
  element.append(...parts);
  return element;
}

/**
 * Shows at the top of a form why it was refused.
 * @param {HTMLFormElement} form
 * @param {Element} reason
 */
export function refuse(form, reason) {
  form.querySelector(NOTICE)?.remove();
  form.prepend(reason);
  reason.scrollIntoView({ block: "nearest" });
}

/** @param {XMLHttpRequest} request one that was refused, or did not get through */
function reasonFor(request) {
  if (request.status === 401) {
    const link = Object.assign(document.createElement("a"), { href: "/sign-in", target: "_blank" });
    link.textContent = "Sign in in another tab";
    return notice("You are signed out, so nothing was saved. ", link, ", then send it again from here.");
  }
  const page = /** @type {Document | null} */ (request.response);
  const error = page?.querySelector("main h1 + p")?.textContent;
  const unsent = "The upload did not get through. Check the connection and the size of the files, and try again.";
  return page?.querySelector(NOTICE) ?? notice(error ?? unsent);
}

/**
 * Sends a form's data, and opens the page that it leads to.
 * @param {HTMLFormElement} form
 * @param {FormData} data
 */
export function sendInPlace(form, data) {
  if (underWay.has(form)) return;
  underWay.add(form);
  form.querySelector(NOTICE)?.remove();
  const progress = Object.assign(document.createElement("progress"), { className: "sending", ariaLabel: "Upload" });
  form.prepend(progress);
  const request = new XMLHttpRequest(); // fetch does not report an upload's progress
  request.upload.onprogress = ({ loaded, total }) => {
    progress.value = loaded / total;
  };
  request.upload.onload = () => progress.removeAttribute("value");
  request.onloadend = () => {
    underWay.delete(form);
    progress.remove();
    if (request.status === 200) location.assign(request.responseURL);
    else refuse(form, reasonFor(request));
  };
  request.open("POST", form.action);
  request.responseType = "document";
  request.send(data);
}
