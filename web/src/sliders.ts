// The author's sliders, for a live figure and for the page of `lobshot watch`.

import { create } from "./dom.js";
import type { Control } from "./protocol.js";

/** Enough for any step, and few enough to hide the rounding of a sum. */
const DIGITS = 12;

interface Row {
  input: HTMLInputElement;
  output: HTMLOutputElement;
}

export class Sliders {
  readonly #holder: HTMLElement;
  readonly #onInput: (key: string, number: number) => void;
  #rows: Row[] = [];
  /** All that the rows were made from, but their values. */
  #shape = "";

  constructor(holder: HTMLElement, onInput: (key: string, number: number) => void) {
    this.#holder = holder;
    this.#onInput = onInput;
  }

  /**
   * The inputs are kept, so that a drag and the focus go on. The one with the key `held` is ahead of the drawing, and
   * stays where it is. `unset` is the reading of one that has no number.
   */
  show(controls: Control[], unset: string, held?: string): void {
    const shape = JSON.stringify([controls.map(control => ({ ...control, value: null })), unset]);
    if (shape !== this.#shape) {
      this.#shape = shape;
      this.#holder.replaceChildren();
      this.#rows = controls.map(control => this.#add(control));
    }
    controls.forEach((control, index) => {
      const row = this.#rows[index];
      if (!row || control.key === held) return;
      row.input.valueAsNumber = control.value ?? 0;
      showReading(row, control.value === null ? unset : reading(control, control.value), control.value === null);
    });
  }

  #add(control: Control): Row {
    const { key, label, from, to, step } = control;
    const input = create("input", { type: "range", name: key, min: String(from), max: String(to), step: String(step) });
    input.ariaLabel = label;
    // The slider says its own value, so a screen reader need not hear it twice.
    const output = create("output", { ariaHidden: "true" });
    input.addEventListener("input", () => {
      showReading({ input, output }, reading(control, input.valueAsNumber), false);
      this.#onInput(key, input.valueAsNumber);
    });
    // A reading that changed its width would change the slider's, and so its value.
    const longest = Math.max(...[from, to].map(end => reading(control, end).length));
    output.style.minWidth = `${String(longest + 1)}ch`;
    this.#holder.append(create("label", {}, create("span", {}, label), input, output));
    return { input, output };
  }
}

/** One that is unset is faint, since its thumb stands for no number. */
function showReading({ input, output }: Row, words: string, isUnset: boolean): void {
  input.ariaValueText = output.value = words;
  input.classList.toggle("unset", isUnset);
}

/** A number with at least the decimals of its step, so that it does not jitter as it runs. */
function reading({ step, reading, decimal }: Control, value: number): string {
  const written = (number: number, decimals: number): string =>
    Number(number.toPrecision(DIGITS)).toLocaleString("en", {
      useGrouping: false,
      minimumFractionDigits: decimals,
      maximumFractionDigits: Math.min(decimals + 2, 20),
    });
  const ofStep = step.toLocaleString("en", { maximumFractionDigits: 20 }).split(".")[1]?.length ?? 0;
  const number = written(value, ofStep).replace("-", "−").replace(".", decimal);
  return reading.replace("{value}", () => number);
}
