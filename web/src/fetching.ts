// Fetches a scenario, and the files that it names from beside it.

import { LobshotError } from "./failure.js";
import { Scenario } from "./scenario.js";

/** A base can name more files, so the scenario is opened again until it lacks none. `ready` is the library's start. */
export async function fetchScenario(url: URL, ready: Promise<void>, signal: AbortSignal): Promise<Scenario> {
  const [own] = await Promise.all([download(url, { signal }), ready]);
  const name = own.url.pathname.split("/").at(-1) ?? "";
  const path = name === "" ? "scenario" : name;
  const files = new Map([[path, own.bytes]]);
  for (;;) {
    signal.throwIfAborted();
    try {
      return new Scenario(path, files);
    } catch (error) {
      const missing = error instanceof LobshotError ? error.missing.filter(path => !files.has(path)) : [];
      if (missing.length === 0) throw error;
      const urls = missing.map(path => ({ path, url: beside(own.url, path) }));
      // A redirect could lead anywhere.
      const add = async ({ path, url }: (typeof urls)[number]): Promise<void> => {
        files.set(path, (await download(url, { signal, redirect: "error" })).bytes);
      };
      await Promise.all(urls.map(add));
    }
  }
}

/** The address of a path that stays within the scenario's folder. */
function beside(scenario: URL, path: string): URL {
  const parts = path.split("/");
  if (parts.some(part => part === "" || part === ".." || /[\\:]/.test(part))) {
    const message = `error: cannot read ${path}: a live figure fetches only from its scenario's folder, or one within that`;
    throw new LobshotError({ message, missing: [path] });
  }
  return new URL(parts.map(encodeURIComponent).join("/"), scenario);
}

async function download(url: URL, options: RequestInit): Promise<{ url: URL; bytes: Uint8Array }> {
  const refusal = (why: string): LobshotError => new LobshotError({ message: `error: cannot fetch ${url.href}: ${why}` });
  const response = await fetch(url, options).catch((error: unknown) => {
    throw refusal(String(error));
  });
  if (!response.ok) throw refusal(`the server answered ${String(response.status)}`);
  return { url: new URL(response.url), bytes: new Uint8Array(await response.arrayBuffer()) };
}
