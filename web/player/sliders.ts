// The sliders of a page that is served. Its server solves and draws, and the page follows it as for a save.

import { create } from "../src/dom.js";
import type { Control } from "../src/protocol.js";
import { Sliders } from "../src/sliders.js";

interface Declared {
  controls: Control[];
  reset: string;
  unset: string;
}

function follow(holder: HTMLElement): void {
  /** The queries that wait for their turn, by their keys. Only the newest for a key matters. */
  const waiting = new Map<string, string>();
  let isSending = false;
  /** The slider that the reader is moving, and the number that the server has yet to draw. */
  let awaited: { key: string; number: number } | undefined;

  // One at a time, so that they arrive in order.
  async function send(key: string, query: string): Promise<void> {
    waiting.set(key, query);
    if (isSending) return;
    isSending = true;
    for (const [key, query] of waiting) {
      waiting.delete(key);
      // The page says by itself that its server has stopped.
      await fetch(`/set?${query}`, { method: "POST" }).catch(() => undefined);
    }
    isSending = false;
  }

  const sliders = new Sliders(holder, (key, number) => {
    awaited = { key, number };
    void send(key, new URLSearchParams({ [key]: String(number) }).toString());
  });
  const reset = create("button", { type: "button" });
  reset.addEventListener("click", () => {
    awaited = undefined;
    void send("", "");
  });

  function show(): void {
    const declared = JSON.parse(holder.dataset.sliders ?? "") as Declared;
    if (declared.controls.some(({ key, value }) => key === awaited?.key && value === awaited.number)) awaited = undefined;
    sliders.show(declared.controls, declared.unset, awaited?.key);
    reset.textContent = declared.reset;
    if (declared.controls.length > 0 && !reset.isConnected) holder.append(reset);
  }

  // The player would take the arrow keys for its clock.
  holder.addEventListener("keydown", event => {
    if (event.key.length > 1 || event.target === reset) event.stopPropagation();
  });
  new MutationObserver(show).observe(holder, { attributeFilter: ["data-sliders"] });
  show();
}

const holder = document.getElementById("sliders");
if (holder) follow(holder);
