// Files that are dropped on the page, or chosen from its button.

import type { Editor } from "./editor.js";
import { messageOf, notify, onClick, part } from "./page.js";
import { type Remote, Stopped } from "./remote.js";
import type { Shelf } from "./shelf.js";

/** In bytes. It is the limit for a track, and no file may be larger. */
const LARGEST = 128 * 2 ** 20;
const SCENARIO = /\.toml$/i;
const PICTURE_OR_FONT = /\.(svg|png|ttf|otf|ttc|woff2?)$/i;

export interface Receivers {
  editor: Editor;
  shelf: Shelf;
  remote: Remote;
  redraw: () => void;
  startFrom: (text: string) => void;
}

export function acceptFiles(receivers: Receivers): void {
  const chooser = part("files") as HTMLInputElement;
  const accept = (files: File[]): void => {
    take(files, receivers).catch((error: unknown) => {
      if (!(error instanceof Stopped)) refuse(error);
    });
  };
  onClick("open", () => {
    chooser.click();
  });
  chooser.addEventListener("change", () => {
    accept([...(chooser.files ?? [])]);
    chooser.value = "";
  });
  // The editor would paste a file's text, so these come first.
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    const handle = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") accept([...event.dataTransfer.files]);
    };
    addEventListener(type, handle, { capture: true });
  }
}

function refuse(error: unknown): void {
  part("refusal-message").textContent = messageOf(error);
  (part("refusal") as HTMLDialogElement).showModal();
}

/** A file that a scenario names is supplied to it. Otherwise a scenario is opened, and a recording gets one of its own. */
async function take(files: File[], { editor, shelf, remote, redraw, startFrom }: Receivers): Promise<void> {
  const huge = files.find(file => file.size > LARGEST);
  if (huge) throw new Error(`${huge.name} is over the limit of 128 MiB`);
  const scenarios = await Promise.all(files.filter(file => SCENARIO.test(file.name)).map(file => file.text()));
  const isNamed = (file: File): boolean => [editor.text, ...scenarios].some(text => names(text, file.name));
  const scenario = files.find(file => SCENARIO.test(file.name) && !isNamed(file));
  const others = files.filter(file => file !== scenario);
  const kept = await Promise.all(others.map(async file => shelf.add(file.name, new Uint8Array(await file.arrayBuffer()))));
  const loose = others.filter(file => !isNamed(file));
  const recording = loose.find(file => !PICTURE_OR_FONT.test(file.name) && !SCENARIO.test(file.name));
  if (scenario) {
    startFrom(await scenario.text());
  } else if (recording) {
    startFrom(await remote.call("starter", recording.name));
  } else {
    redraw();
    if (loose[0]) notify(`The scenario can now name "${loose[0].name}".`);
  }
  if (kept.includes(false)) notify("This browser will not keep the files, so drop them again after a reload.");
}

function names(text: string, file: string): boolean {
  return [`"${file}"`, `'${file}'`].some(quoted => text.includes(quoted));
}
