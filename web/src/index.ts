// lobshot for scripts, in a browser or in Node.

import type { Results, Scores } from "./results.js";
import { Scenario, start } from "./scenario.js";

export { LobshotError, type Mistake } from "./failure.js";
export type * from "./results.js";

/** What a key can be set to. */
export type Value = number | string | boolean | readonly Value[] | { readonly [key: string]: Value };

/** A file's text or its bytes. */
export type Contents = string | Uint8Array | ArrayBuffer;

export interface Options {
  /** Keys to lay over the scenario: `{ "weapon.speed": 35 }`, or as for `--set`, `["weapon.speed=35"]`. */
  set?: Readonly<Record<string, Value>> | readonly string[];
  /** The tracks, logs, bases, pictures and fonts that the scenario names, by their paths. */
  files?: Readonly<Record<string, Contents>> | ReadonlyMap<string, Contents>;
}

/** Each method takes a scenario's text, and throws a `LobshotError` for its mistakes. */
export interface Lobshot {
  /** The animation, as `lobshot render` writes it. */
  svg(text: string, options?: Options): string;
  /** What `lobshot solve --json` prints. */
  solve(text: string, options?: Options): Results;
  /** What `lobshot score --json` prints. */
  score(text: string, options?: Options): Scores;
}

/** What messages call the text. */
const NAME = "scenario";

/** Loads the library: from `lobshot.wasm` beside this script, unless `wasm` gives its address or its bytes. */
export async function load(wasm?: string | URL | BufferSource): Promise<Lobshot> {
  await start(() => fetchable(wasm ?? new URL("./lobshot.wasm", import.meta.url)));
  return {
    svg: (text, options) => withScenario(text, options, scenario => scenario.svg()),
    solve: (text, options) => withScenario(text, options, scenario => scenario.solve()),
    score: (text, options) => withScenario(text, options, scenario => scenario.score()),
  };
}

/** Node's `fetch` reads no files. Asking for its module this way keeps a bundler from looking for it. */
function fetchable(wasm: string | URL | BufferSource): string | URL | BufferSource {
  const isOnDisk = wasm instanceof URL && wasm.protocol === "file:" && typeof process !== "undefined";
  return isOnDisk ? process.getBuiltinModule("node:fs").readFileSync(wasm) : wasm;
}

function withScenario<T>(text: string, { set = [], files = {} }: Options = {}, action: (scenario: Scenario) => T): T {
  const named = files instanceof Map ? [...(files as Map<string, Contents>)] : Object.entries(files as Record<string, Contents>);
  const folder = new Map([...named, [NAME, text] as const].map(([path, contents]) => [path, bytes(contents)]));
  const assignments = Array.isArray(set) ? (set as string[]) : entries(set as Record<string, Value>, key => key);
  const scenario = new Scenario(NAME, folder, assignments);
  try {
    return action(scenario);
  } finally {
    scenario.close();
  }
}

function bytes(contents: Contents): Uint8Array {
  return typeof contents === "string" ? new TextEncoder().encode(contents) : new Uint8Array(contents);
}

function entries(table: Record<string, Value>, written: (key: string) => string): string[] {
  return Object.entries(table).map(([key, value]) => `${written(key)}=${toml(value)}`);
}

/** A string in JSON is one in TOML too. */
function toml(value: Value): string {
  if (Array.isArray(value)) return `[${value.map(toml).join(", ")}]`;
  if (typeof value === "object") return `{${entries(value as Record<string, Value>, JSON.stringify).join(", ")}}`;
  return typeof value === "string" ? JSON.stringify(value) : String(value);
}
