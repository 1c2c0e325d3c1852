// <lobshot-figure src="shot.toml"><img src="shot.svg" alt="…"></lobshot-figure>

import { create } from "./dom.js";
import { fetchScenario } from "./fetching.js";
import { FigureView } from "./figure/view.js";
import type { Results } from "./results.js";
import { type Scenario, start } from "./scenario.js";

/** A figure loads once it is this near to the screen. */
const NEAR = "400px";

export interface ResultsDetail {
  /** Those of the launches that are played. */
  results: Results;
  /** Whether the reader is still holding a handle or a slider. */
  dragging: boolean;
}

export class LobshotFigure extends HTMLElement {
  static readonly observedAttributes = ["src"];

  /** What is inside the element. An error shows there only if that is nothing. */
  readonly #fallback = create("slot");
  readonly #problem = create("pre", { hidden: true });
  readonly #view: FigureView;
  #scenario: Scenario | undefined;
  #results: Results | null = null;
  /** Ends the loading of the present `src`. There is none while the element is out of the document. */
  #loading: AbortController | undefined;
  /** Ends the watch on its place in the document. */
  #following: AbortController | undefined;

  constructor() {
    super();
    const shadow = this.attachShadow({ mode: "open" });
    this.#view = new FigureView(shadow, {
      drew: ({ results }, dragging) => {
        this.#fallback.hidden = this.#problem.hidden = true;
        this.#results = results;
        this.dispatchEvent(new CustomEvent("lobshot-results", { bubbles: true, detail: { results, dragging } }));
      },
      failed: error => {
        this.#fail(error);
      },
    });
    shadow.append(this.#fallback, this.#problem);
  }

  get src(): string {
    return this.getAttribute("src") ?? "";
  }

  set src(src: string) {
    this.setAttribute("src", src);
  }

  /** Those of the last drawing, if there is one. */
  get results(): Results | null {
    return this.#results;
  }

  /** Undoes all that the reader has changed. */
  reset(): void {
    this.#view.reset();
  }

  connectedCallback(): void {
    this.#following = new AbortController();
    this.#view.follow(this.#following.signal);
    if (!this.#loading) this.#loadWhenNear();
  }

  disconnectedCallback(): void {
    this.#following?.abort();
    // One that is only being moved keeps what its reader has changed.
    queueMicrotask(() => {
      if (!this.isConnected) this.#unload();
    });
  }

  attributeChangedCallback(_name: string, before: string | null, now: string | null): void {
    if (!this.#loading || before === now) return;
    this.#unload();
    if (this.isConnected) this.#loadWhenNear();
  }

  #loadWhenNear(): void {
    const { signal } = (this.#loading = new AbortController());
    const approach = new IntersectionObserver(
      entries => {
        if (!entries.some(entry => entry.isIntersecting)) return;
        approach.disconnect();
        void this.#load(signal);
      },
      { rootMargin: NEAR },
    );
    approach.observe(this);
    signal.addEventListener("abort", () => {
      approach.disconnect();
    });
  }

  #unload(): void {
    this.#loading?.abort();
    this.#showFallback();
    this.#scenario?.close();
    this.#scenario = this.#loading = undefined;
  }

  async #load(signal: AbortSignal): Promise<void> {
    try {
      if (this.src === "") throw new Error('error: <lobshot-figure> needs a src, like src="shot.toml"');
      const ready = start(() => new URL("./lobshot.wasm", import.meta.url));
      const scenario = await fetchScenario(new URL(this.src, this.baseURI), ready, signal);
      if (signal.aborted) {
        scenario.close();
        return;
      }
      this.#scenario = scenario;
      this.#view.show(scenario, scenario.outline());
    } catch (error) {
      if (!signal.aborted) this.#fail(error);
    }
  }

  #showFallback(): void {
    this.#view.clear();
    this.#results = null;
    this.#fallback.hidden = false;
    this.#problem.hidden = true;
  }

  #fail(error: unknown): void {
    const message = error instanceof Error ? error.message : String(error);
    this.#showFallback();
    this.#problem.textContent = message;
    this.#problem.hidden = this.childElementCount > 0;
    console.error(`<lobshot-figure src="${this.src}">\n${message}`);
    this.dispatchEvent(new CustomEvent("lobshot-error", { bubbles: true, detail: { message } }));
  }
}

declare global {
  interface HTMLElementTagNameMap {
    "lobshot-figure": LobshotFigure;
  }

  interface GlobalEventHandlersEventMap {
    "lobshot-results": CustomEvent<ResultsDetail>;
    "lobshot-error": CustomEvent<{ message: string }>;
  }
}

// A page may have the script twice.
if (!customElements.get("lobshot-figure")) customElements.define("lobshot-figure", LobshotFigure);
