// The page's side of a worker. One that has been stopped starts again when it is next called.

import { LobshotError } from "../src/failure.js";
import type { Files } from "../src/scenario.js";
import type { Answer, Methods } from "./calls.js";

/** What a call fails with when its worker is stopped. */
export class Stopped extends Error {}

interface Waiting {
  resolve: (value: unknown) => void;
  reject: (error: Error) => void;
}

/** Compiled once, for every worker. */
let wasm: Promise<WebAssembly.Module> | undefined;

async function compile(): Promise<WebAssembly.Module> {
  const response = await fetch(new URL("../lobshot.wasm", import.meta.url));
  if (!response.ok) throw new Error(`cannot fetch ${response.url}: the server answered ${String(response.status)}`);
  return WebAssembly.compile(await response.arrayBuffer());
}

export class Remote {
  readonly #files: () => Files;
  readonly #onBusy: () => void;
  #worker: Worker | undefined;
  #supplied: Files | undefined;
  #waiting: Waiting[] = [];
  #busySince = 0;

  /** `files` gives a new map whenever they have changed. `onBusy` is told when work starts and ends. */
  constructor(files: () => Files, onBusy: () => void) {
    this.#files = files;
    this.#onBusy = onBusy;
  }

  /** The milliseconds for which it has been on its present call, or `undefined` if it is idle. */
  get busyFor(): number | undefined {
    return this.#waiting.length > 0 ? performance.now() - this.#busySince : undefined;
  }

  async call<Name extends keyof Methods>(method: Name, ...values: Parameters<Methods[Name]>): Promise<ReturnType<Methods[Name]>> {
    const module = await (wasm ??= compile()).catch((error: unknown) => {
      wasm = undefined;
      throw error;
    });
    const steps: Promise<unknown>[] = [];
    if (!this.#worker) {
      this.#worker = this.#spawn();
      steps.push(this.#post("start", [module]));
    }
    if (this.#supplied !== this.#files()) steps.push(this.#post("supply", [(this.#supplied = this.#files())]));
    const answers = await Promise.all([...steps, this.#post(method, values)]);
    return answers.at(-1) as ReturnType<Methods[Name]>;
  }

  /** Ends whatever it is doing, and forgets its scenario. An idle one is left alone. */
  stop(): void {
    if (this.#waiting.length > 0) this.#end(new Stopped());
  }

  #spawn(): Worker {
    const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    worker.addEventListener("message", ({ data }: MessageEvent<Answer>) => {
      if (worker === this.#worker) this.#receive(data);
    });
    worker.addEventListener("error", () => {
      if (worker === this.#worker) this.#end(new Error("the page's worker could not start"));
    });
    return worker;
  }

  #post(method: keyof Methods, values: unknown[]): Promise<unknown> {
    return new Promise((resolve, reject) => {
      if (this.#waiting.push({ resolve, reject }) === 1) this.#busySince = performance.now();
      this.#worker?.postMessage({ method, values });
      this.#onBusy();
    });
  }

  #receive(answer: Answer): void {
    if ("crash" in answer) {
      this.#end(new Error(`the work stopped, perhaps for want of memory (${answer.crash})`));
      return;
    }
    const waiting = this.#waiting.shift();
    this.#busySince = performance.now();
    if ("value" in answer) waiting?.resolve(answer.value);
    else waiting?.reject(new LobshotError(answer.failure));
    this.#onBusy();
  }

  #end(reason: Error): void {
    this.#worker?.terminate();
    this.#worker = this.#supplied = undefined;
    for (const { reject } of this.#waiting.splice(0)) reject(reason);
    this.#onBusy();
  }
}
