// The parts of index.html, and what the page says in passing.

import { LobshotError } from "../src/failure.js";
import type { Remote } from "./remote.js";

/** In milliseconds. Work that is over sooner than this is not announced. */
const BUSY_DELAY = 300;
const NOTICE_LIFE = 6000;

export function part(id: string): HTMLElement {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

export function onClick(id: string, action: () => unknown): void {
  part(id).addEventListener("click", () => void action());
}

export function messageOf(error: unknown): string {
  if (!(error instanceof LobshotError)) return `error: ${error instanceof Error ? error.message : String(error)}`;
  if (error.missing.length === 0) return error.message;
  return `${error.message}\n\nDrop ${error.missing.join(" and ")} on this page. A link holds the scenario, but not its files.`;
}

/** Shows a message over the figure, or with none takes that away. */
export function showProblem(message = ""): void {
  part("problem").textContent = message;
  part("problem").hidden = message === "";
}

let noticeTimer: ReturnType<typeof setTimeout> | undefined;

export function notify(message: string): void {
  part("notice").textContent = message;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (part("notice").textContent = ""), NOTICE_LIFE);
}

let busyTimer: ReturnType<typeof setTimeout> | undefined;

/** Offers to stop the workers while any has been at one call for long. */
export function showBusy(remotes: Remote[]): void {
  const longest = Math.max(...remotes.map(remote => remote.busyFor ?? -Infinity));
  part("busy").hidden = longest < BUSY_DELAY;
  clearTimeout(busyTimer);
  if (longest >= 0 && longest < BUSY_DELAY) busyTimer = setTimeout(showBusy, BUSY_DELAY - longest, remotes);
}
