/** What the playground keeps through a reload, and what it reads from a link. Both are text, and neither is ever run. */

/** @typedef {Record<string, string>} Fields */

/**
 * The fields that were kept under a name, or none.
 * @param {string} name
 * @returns {Fields}
 */
export function recall(name) {
  try {
    const stored = Object.entries(JSON.parse(localStorage.getItem(keyOf(name)) ?? "{}"));
    return Object.fromEntries(stored.filter(([, value]) => typeof value === "string"));
  } catch {
    return {};
  }
}

/**
 * @param {string} name
 * @param {Fields} fields
 * @returns {boolean} False if the browser refuses the page its storage.
 */
export function keep(name, fields) {
  try {
    localStorage.setItem(keyOf(name), JSON.stringify(fields));
    return true;
  } catch {
    return false;
  }
}

/** @param {string} name */
function keyOf(name) {
  return `ttt-viz playground ${location.pathname} ${name}`;
}

/** @returns {Fields | null} What the page's address says after the #, if it holds a tree. */
export function fieldsOfLink() {
  const fields = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  return "tree" in fields ? fields : null;
}

/** @param {Fields} fields */
export function linkTo(fields) {
  return `${location.href.split("#")[0]}#${new URLSearchParams(fields)}`;
}

/** Once something has been typed, a reload is to bring back that, and not the link's tree. */
export function forgetLink() {
  if (location.hash) history.replaceState(null, "", location.href.split("#")[0]);
}
