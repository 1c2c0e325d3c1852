interface Job {
  kind: string;
  run: () => Promise<void>;
}

/** Runs jobs in turn. One that still waits is replaced by the next of its kind, so the work never falls behind a drag. */
export class Queue {
  readonly #waiting: Job[] = [];
  #isRunning = false;

  /** `run` must not fail. */
  add(kind: string, run: () => Promise<void>): void {
    if (this.#waiting.at(-1)?.kind === kind) this.#waiting.pop();
    this.#waiting.push({ kind, run });
    if (!this.#isRunning) void this.#work();
  }

  clear(): void {
    this.#waiting.length = 0;
  }

  async #work(): Promise<void> {
    this.#isRunning = true;
    for (let job = this.#waiting.shift(); job; job = this.#waiting.shift()) await job.run();
    this.#isRunning = false;
  }
}
