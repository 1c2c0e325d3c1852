// What the page and its workers say to each other.

import type { Failure } from "../src/failure.js";
import type { Frame, Outline, Point } from "../src/protocol.js";
import type { Files, Scenario } from "../src/scenario.js";

/** The path of the editor's text among the files. */
export const OWN_PATH = "playground.toml";

/** A drawing, and the text that has its numbers. */
export interface Changed {
  frame: Frame;
  text: string;
}

export interface Methods extends Pick<Scenario, "svg" | "poster" | "score" | "fit"> {
  start(wasm: WebAssembly.Module): Promise<void>;
  /** Replaces the files that a scenario can name. */
  supply(files: Files): void;
  /** The other methods are of the last scenario that was opened. */
  open(text: string): Outline;
  starter(path: string): string;
  drag(handle: number, offset: Point, isByKey: boolean): Changed;
  slide(key: string, number: number): Changed;
  /** Gives the text as it was opened. */
  reset(): string;
}

export interface Call {
  method: keyof Methods;
  values: unknown[];
}

/** Calls are answered in turn. After a `crash`, the library cannot be trusted. */
export type Answer = { value: unknown } | { failure: Failure } | { crash: string };
