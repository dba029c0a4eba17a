/** What the playground keeps through a reload, and what it reads from a link. Both are text, and neither is ever run. */

export type Fields = Record<string, string>;

/** The fields that were kept under a name, or none. */
export function recall(name: string): Fields {
  try {
    const stored = Object.entries(JSON.parse(localStorage.getItem(keyOf(name)) ?? "{}"));
    return Object.fromEntries(stored.filter(([, value]) => typeof value === "string")) as Fields;
  } catch {
    return {};
  }
}

/** @returns False if the browser refuses the page its storage. */
export function keep(name: string, fields: Fields): boolean {
  try {
    localStorage.setItem(keyOf(name), JSON.stringify(fields));
    return true;
  } catch {
    return false;
  }
}

function keyOf(name: string) {
  return `ttt-viz playground ${location.pathname} ${name}`;
}

/** @returns What the page's address says after the #, if it holds a tree. */
export function fieldsOfLink(): Fields | null {
  const fields = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  return "tree" in fields ? fields : null;
}

export function linkTo(fields: Fields) {
  return `${location.href.split("#")[0]}#${new URLSearchParams(fields)}`;
}

/** Once something has been typed, a reload is to bring back that, and not the link's tree. */
export function forgetLink() {
  if (location.hash) history.replaceState(null, "", location.href.split("#")[0]);
}
