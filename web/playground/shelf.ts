// The files that a scenario can name: the gallery's, and those that were dropped in, which this browser keeps.

import { createStore, entries, set, type UseStore } from "idb-keyval";
import type { Files } from "../src/scenario.js";

export class Shelf {
  #files: Files;
  #store: UseStore | undefined;

  constructor(builtIn: Record<string, string>) {
    this.#files = new Map(Object.entries(builtIn).map(([name, text]) => [name, new TextEncoder().encode(text)]));
  }

  /** A new map after each change. */
  get files(): Files {
    return this.#files;
  }

  /** Brings back what was dropped in on earlier visits. A browser that refuses storage has nothing. */
  async restore(): Promise<void> {
    try {
      this.#store = createStore("lobshot-playground", "files");
      this.#files = new Map([...this.#files, ...(await entries<string, Uint8Array>(this.#store))]);
    } catch {
      this.#store = undefined;
    }
  }

  /** Says whether it will outlast a reload. */
  async add(name: string, bytes: Uint8Array): Promise<boolean> {
    this.#files = new Map([...this.#files, [name, bytes]]);
    if (!this.#store) return false;
    return set(name, bytes, this.#store).then(
      () => true,
      () => false,
    );
  }
}
