// The scenario in the page's address. It is in the fragment, so no server sees it.

import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";

/** The number is that of the way of packing, so that a later one can tell these links apart. */
const PREFIX = "#1:";
/** In bytes. It is one more than a scenario may have, so the library refuses a text that is cut off here. */
const LONGEST = 2 ** 20 + 1;
/** In milliseconds. Browsers limit how often an address may change. */
const DELAY = 400;
const DRAFT = "lobshot-draft";

interface Draft {
  /** The address that the text is newer than. */
  hash: string;
  text: string;
}

let timer: ReturnType<typeof setTimeout> | undefined;

function packed(text: string): string {
  const base64 = btoa(strFromU8(deflateSync(strToU8(text)), true));
  return PREFIX + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** The text that the address holds, if any. Throws if the link is damaged. */
export function linkedText(): string | undefined {
  const draft = readDraft();
  if (draft?.hash === location.hash) return draft.text;
  if (location.hash === "") return undefined;
  if (!location.hash.startsWith(PREFIX)) throw new Error("unknown link");
  const base64 = location.hash.slice(PREFIX.length).replaceAll("-", "+").replaceAll("_", "/");
  return strFromU8(inflateSync(strToU8(atob(base64), true), { out: new Uint8Array(LONGEST) }));
}

/** Puts the text in the address shortly. Until then the tab keeps it, for a reload that comes first. */
export function remember(text: string): void {
  writeDraft({ hash: location.hash, text });
  clearTimeout(timer);
  timer = setTimeout(() => linkTo(text), DELAY);
}

/** Puts it there at once, and gives the address. */
export function linkTo(text: string): string {
  clearTimeout(timer);
  history.replaceState(null, "", packed(text));
  writeDraft(undefined);
  return location.href;
}

/** Leaves the text in the browser's history, before another takes its place. */
export function keep(text: string): void {
  history.pushState(null, "", linkTo(text));
}

// A browser that refuses all storage throws, and then the address alone has to do.
function readDraft(): Draft | undefined {
  try {
    return (JSON.parse(sessionStorage.getItem(DRAFT) ?? "null") as Draft | null) ?? undefined;
  } catch {
    return undefined;
  }
}

function writeDraft(draft: Draft | undefined): void {
  try {
    sessionStorage.setItem(DRAFT, JSON.stringify(draft ?? null));
  } catch {
    // As above.
  }
}
