// The library in WebAssembly, with typed values in place of its JSON.

import init, { type Document, Folder, type InitInput } from "#binding";
import { type Failure, LobshotError } from "./failure.js";
import type { Drawer, Frame, Outline, Page, Point } from "./protocol.js";
import type { Results, Scores } from "./results.js";

/** Paths from the scenario's folder, and what is at each. */
export type Files = ReadonlyMap<string, Uint8Array>;

let starting: Promise<unknown> | undefined;

/** Starts the library, once for all who ask. If that fails, the next to ask tries again. */
export async function start(wasm: () => InitInput | Promise<InitInput>): Promise<void> {
  starting ??= init({ module_or_path: wasm() });
  try {
    await starting;
  } catch (error) {
    starting = undefined;
    throw error;
  }
}

/** The library throws its failures as JSON. */
function call<T>(action: () => T): T {
  try {
    return action();
  } catch (thrown) {
    throw typeof thrown === "string" ? new LobshotError(JSON.parse(thrown) as Failure) : thrown;
  }
}

function withFolder<T>(files: Files, action: (folder: Folder) => T): T {
  const folder = new Folder();
  try {
    for (const [path, bytes] of files) folder.insert(path, bytes);
    return call(() => action(folder));
  } finally {
    folder.free();
  }
}

/** The text of a scenario that suits the recording at a path. */
export function starter(path: string, files: Files): string {
  return withFolder(files, folder => folder.starter(path));
}

/** An open scenario. It holds memory in the library until it is closed. */
export class Scenario implements Drawer {
  readonly #document: Document;

  /** `path` is among the `files`, and each of `assignments` is as for `--set`. */
  constructor(path: string, files: Files, assignments: string[] = []) {
    this.#document = withFolder(files, folder => folder.open(path, assignments));
  }

  svg(): string {
    return call(() => this.#document.svg());
  }

  /** The last instant, as a still. */
  poster(isDark: boolean): string {
    return call(() => this.#document.poster(isDark));
  }

  solve(): Results {
    return JSON.parse(call(() => this.#document.solve())) as Results;
  }

  score(): Scores {
    return JSON.parse(call(() => this.#document.score())) as Scores;
  }

  /** Its text, with the reader's changes. */
  text(): string {
    return call(() => this.#document.text());
  }

  outline(): Outline {
    const fonts = [false, true].flatMap(isBold => this.#document.font(isBold) ?? []);
    return { ...(JSON.parse(this.#document.outline()) as Outline), fonts: fonts as Outline["fonts"] };
  }

  fit(page: Page): Frame {
    return JSON.parse(call(() => this.#document.fit(JSON.stringify(page)))) as Frame;
  }

  drag(handle: number, [right, down]: Point, isByKey: boolean): Frame {
    return JSON.parse(call(() => this.#document.drag(handle, right, down, isByKey))) as Frame;
  }

  slide(key: string, number: number): Frame {
    return JSON.parse(call(() => this.#document.slide(key, number))) as Frame;
  }

  reset(): void {
    this.#document.reset();
  }

  close(): void {
    this.#document.free();
  }
}
