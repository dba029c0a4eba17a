/** A link holds a tree or a game, and its options, after the #. It is text, and is never run. */

import type { Fields } from "./storage";

/** The fields that say what a link is to. An address with none of them is the plain one. */
const SUBJECTS = ["tree", "game", "position", "moves"];
/** The fields of `explore`'s checkpoint that are for its own user only. */
const PRIVATE = ["draft", "bare", "history"];

export function without(fields: Fields, names: string[]): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([name]) => !names.includes(name)));
}

/** What the page's address says, or null if it is the plain address. */
export function fieldsOfLink(): Fields | null {
  const fields = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  return SUBJECTS.some((name) => name in fields) ? without(fields, PRIVATE) : null;
}

export function linkTo(fields: Fields) {
  return `${location.href.split("#")[0]}#${new URLSearchParams(without(fields, PRIVATE))}`;
}

/** The name under which something is stored. Changes to a link are stored apart from the student's own work. */
export function storedName(name: string, link: Fields | null) {
  return link ? `${name} #${new URLSearchParams(link)}` : name;
}
