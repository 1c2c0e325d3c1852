// The playground: joins the editor, the figure, the tables and the buttons.

import { create } from "../src/dom.js";
import type { Results } from "../src/results.js";
import { pngOf, save, stemOf } from "./downloads.js";
import { acceptFiles } from "./dropping.js";
import { Editor } from "./editor.js";
import { type Gallery, galleryOf } from "./gallery.js";
import { keep, linkedText, linkTo, remember } from "./link.js";
import { messageOf, notify, onClick, part, showBusy } from "./page.js";
import { Preview } from "./preview.js";
import { Remote, Stopped } from "./remote.js";
import { Shelf } from "./shelf.js";
import { scoreTables, shotTables } from "./tables.js";

/** scripts/bundle.ts fills this in. */
declare const GALLERY: Gallery;

const FIRST_EXAMPLE = "playable";
/** In milliseconds. A shorter pause in typing draws nothing. */
const TYPING_PAUSE = 200;

const shelf = new Shelf(GALLERY.files);
// Each kind of work has a worker, so that a long score or download does not hold up a drag.
const remote = (): Remote =>
  new Remote(
    () => shelf.files,
    () => {
      showBusy([drawing, scoring, errands]);
    },
  );
const drawing = remote();
const scoring = remote();
const errands = remote();

let results: Results | undefined;
/** The text and the files that the table has, or is getting, the scores of. */
let scored: { text: string; files: unknown } | undefined;
let typingTimer: ReturnType<typeof setTimeout> | undefined;

function textOfLink(): string | undefined {
  try {
    return linkedText();
  } catch {
    notify("This link is damaged, or has been cut short.");
    return undefined;
  }
}

const firstText = textOfLink() ?? GALLERY.examples.find(example => example.name === FIRST_EXAMPLE)?.text ?? "";
const editor = new Editor(part("editor"), firstText, isByFigure => {
  remember(editor.text);
  if (isByFigure) return;
  notify("");
  preview.outdate();
  clearTimeout(typingTimer);
  typingTimer = setTimeout(() => void preview.draw(), TYPING_PAUSE);
});
const preview = new Preview(editor, drawing, (frame, isHeld) => {
  results = frame.results;
  void showTable(isHeld);
});

function startFrom(text: string): void {
  keep(editor.text);
  editor.replace(text);
  notify("Back or Undo returns to the last scenario.");
}

function fillTable(children: HTMLElement[]): void {
  part("table").replaceChildren(...children);
  part("table").classList.remove("stale");
}

/** The shots follow a drag. The scores take longer, and wait for its end. */
async function showTable(isHeld: boolean): Promise<void> {
  const wantsScores = (part("show-scores") as HTMLInputElement).checked;
  if (wantsScores && scored?.text === editor.text && scored.files === shelf.files) {
    if (scoring.busyFor === undefined) part("table").classList.remove("stale");
    return;
  }
  scoring.stop();
  scored = undefined;
  part("table").classList.add("stale");
  if (!wantsScores && results) fillTable(shotTables(results));
  if (!wantsScores || isHeld) return;
  const own = (scored = { text: editor.text, files: shelf.files });
  const scores = scoring.call("open", own.text).then(() => scoring.call("score"));
  const explained = (error: unknown): HTMLElement[] => [create("p", {}, error instanceof Stopped ? "Stopped." : messageOf(error))];
  const tables = await scores.then(scoreTables, explained);
  if (scored === own) fillTable(tables);
}

async function download(extension: string, make: () => Promise<Blob>): Promise<void> {
  const text = editor.text;
  try {
    await errands.call("open", text);
    save(`${stemOf(text)}.${extension}`, await make());
  } catch (error) {
    if (!(error instanceof Stopped)) notify(messageOf(error).split("\n")[0] ?? "");
  }
}

const dialog = part("gallery") as HTMLDialogElement;
dialog.append(
  ...galleryOf(GALLERY.examples, example => {
    dialog.close();
    startFrom(example.text);
  }),
);
onClick("show-gallery", () => {
  dialog.showModal();
});
for (const id of ["show-shots", "show-scores"]) part(id).addEventListener("change", () => void showTable(false));
onClick("stop", () => {
  preview.stop();
  scoring.stop();
  errands.stop();
});
onClick("svg", () => download("svg", async () => new Blob([await errands.call("svg")], { type: "image/svg+xml" })));
onClick("png", () => download("png", () => errands.call("poster", matchMedia("(prefers-color-scheme: dark)").matches).then(pngOf)));
onClick("toml", () => {
  save(`${stemOf(editor.text)}.toml`, new Blob([editor.text], { type: "application/toml" }));
});
onClick("copy", async () => {
  const link = linkTo(editor.text);
  try {
    await navigator.clipboard.writeText(link);
    notify("The link is copied. It holds the scenario, but no file that you have dropped in.");
  } catch {
    notify("The link is in the address bar.");
  }
});
addEventListener("hashchange", () => {
  const text = textOfLink();
  if (text !== undefined) editor.replace(text);
});
acceptFiles({ editor, shelf, remote: errands, startFrom, redraw: () => void preview.draw() });

await shelf.restore();
await preview.draw();
