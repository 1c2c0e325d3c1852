"use strict";
(() => {
  // src/dom.ts
  function create(tag, properties = {}, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  }

  // src/sliders.ts
  var DIGITS = 12;
  var Sliders = class {
    #holder;
    #onInput;
    #rows = [];
    /** All that the rows were made from, but their values. */
    #shape = "";
    constructor(holder2, onInput) {
      this.#holder = holder2;
      this.#onInput = onInput;
    }
    /**
     * The inputs are kept, so that a drag and the focus go on. The one with the key `held` is ahead of the drawing, and
     * stays where it is. `unset` is the reading of one that has no number.
     */
    show(controls, unset, held) {
      const shape = JSON.stringify([controls.map((control) => ({ ...control, value: null })), unset]);
      if (shape !== this.#shape) {
        this.#shape = shape;
        this.#holder.replaceChildren();
        this.#rows = controls.map((control) => this.#add(control));
      }
      controls.forEach((control, index) => {
        const row = this.#rows[index];
        if (!row || control.key === held) return;
        row.input.valueAsNumber = control.value ?? 0;
        showReading(row, control.value === null ? unset : reading(control, control.value), control.value === null);
      });
    }
    #add(control) {
      const { key, label, from, to, step } = control;
      const input = create("input", { type: "range", name: key, min: String(from), max: String(to), step: String(step) });
      input.ariaLabel = label;
      const output = create("output", { ariaHidden: "true" });
      input.addEventListener("input", () => {
        showReading({ input, output }, reading(control, input.valueAsNumber), false);
        this.#onInput(key, input.valueAsNumber);
      });
      const longest = Math.max(...[from, to].map((end) => reading(control, end).length));
      output.style.minWidth = `${String(longest + 1)}ch`;
      this.#holder.append(create("label", {}, create("span", {}, label), input, output));
      return { input, output };
    }
  };
  function showReading({ input, output }, words, isUnset) {
    input.ariaValueText = output.value = words;
    input.classList.toggle("unset", isUnset);
  }
  function reading({ step, reading: reading2, decimal }, value) {
    const written = (number2, decimals) => Number(number2.toPrecision(DIGITS)).toLocaleString("en", {
      useGrouping: false,
      minimumFractionDigits: decimals,
      maximumFractionDigits: Math.min(decimals + 2, 20)
    });
    const ofStep = step.toLocaleString("en", { maximumFractionDigits: 20 }).split(".")[1]?.length ?? 0;
    const number = written(value, ofStep).replace("-", "−").replace(".", decimal);
    return reading2.replace("{value}", () => number);
  }

  // player/sliders.ts
  function follow(holder2) {
    const waiting = /* @__PURE__ */ new Map();
    let isSending = false;
    let awaited;
    async function send(key, query) {
      waiting.set(key, query);
      if (isSending) return;
      isSending = true;
      for (const [key2, query2] of waiting) {
        waiting.delete(key2);
        await fetch(`/set?${query2}`, { method: "POST" }).catch(() => void 0);
      }
      isSending = false;
    }
    const sliders = new Sliders(holder2, (key, number) => {
      awaited = { key, number };
      void send(key, new URLSearchParams({ [key]: String(number) }).toString());
    });
    const reset = create("button", { type: "button" });
    reset.addEventListener("click", () => {
      awaited = void 0;
      void send("", "");
    });
    function show() {
      const declared = JSON.parse(holder2.dataset.sliders ?? "");
      if (declared.controls.some(({ key, value }) => key === awaited?.key && value === awaited.number)) awaited = void 0;
      sliders.show(declared.controls, declared.unset, awaited?.key);
      reset.textContent = declared.reset;
      if (declared.controls.length > 0 && !reset.isConnected) holder2.append(reset);
    }
    holder2.addEventListener("keydown", (event) => {
      if (event.key.length > 1 || event.target === reset) event.stopPropagation();
    });
    new MutationObserver(show).observe(holder2, { attributeFilter: ["data-sliders"] });
    show();
  }
  var holder = document.getElementById("sliders");
  if (holder) follow(holder);
})();
