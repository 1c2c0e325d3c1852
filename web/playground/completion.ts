// Completes keys and choices from the schema that `lobshot schema` prints.

import { type Completion, type CompletionContext, type CompletionResult, startCompletion } from "@codemirror/autocomplete";
import schema from "../../docs/lobshot.schema.json";
import { cursorAfter } from "./cursor.js";

/** As much of JSON Schema as that uses. */
interface Schema {
  $ref?: string;
  allOf?: Schema[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  items?: Schema | boolean;
  type?: string | string[];
  properties?: Record<string, Schema>;
  definitions?: Record<string, Schema>;
  description?: string;
  enum?: string[];
  const?: string;
}

const ROOT = schema as Schema;

/** Every shape that a value can have, with those of a list's items. */
function shapes(schema: Schema | boolean | undefined): Schema[] {
  if (typeof schema !== "object") return [];
  const named = ROOT.definitions?.[schema.$ref?.split("/").at(-1) ?? ""];
  return [schema, ...[named, schema.items, schema.allOf, schema.anyOf, schema.oneOf].flat().flatMap(shapes)];
}

function shapesAt(path: string[]): Schema[] {
  return path.reduce((tables, key) => tables.flatMap(table => shapes(table.properties?.[key])), [ROOT]);
}

function keys(path: string[]): [string, Schema][] {
  return shapesAt(path).flatMap(shape => Object.entries(shape.properties ?? {}));
}

const isTable = (schema: Schema): boolean => shapes(schema).some(shape => shape.type?.includes("object"));

function choices(path: string[]): Completion[] {
  return shapesAt(path).flatMap(shape => {
    if (shape.type === "boolean") return [{ label: "true" }, { label: "false" }];
    const names = shape.enum ?? (shape.const === undefined ? [] : [shape.const]);
    return names.map(name => ({ label: JSON.stringify(name), info: shape.const && shape.description }));
  });
}

/** A key that starts an entry brings its `=`, and then its choices. */
function entry(label: string, info: string | undefined, isFollowed: boolean): Completion {
  return {
    label,
    info,
    apply(view, _, from, to) {
      const insert = isFollowed ? label : `${label} = `;
      view.dispatch({ changes: { from, to, insert }, selection: { anchor: from + insert.length }, userEvent: "input.complete" });
      if (!isFollowed) startCompletion(view);
    },
  };
}

export function complete(context: CompletionContext): CompletionResult | null {
  const { state, pos } = context;
  const word = context.matchBefore(/"?[\w-]*/);
  const from = word?.from ?? pos;
  const before = state.sliceDoc(0, from);
  const cursor = cursorAfter(before);
  const isInString = before.slice(before.lastIndexOf("\n") + 1).split('"').length % 2 === 0;
  if (!cursor || isInString || (from === pos && !context.explicit && !/[[.]$/.test(before))) return null;
  const after = state.sliceDoc(pos, state.doc.lineAt(pos).to);
  let options: Completion[];
  if (cursor.kind === "value") {
    // The editor has closed the quote already.
    const closing = Number(Boolean(word?.text.startsWith('"')) && after.startsWith('"'));
    options = choices(cursor.path).map(choice => ({
      ...choice,
      apply: (view, { label }, from, to) => {
        view.dispatch({ changes: { from, to: to + closing, insert: label }, selection: { anchor: from + label.length } });
      },
    }));
  } else if (cursor.kind === "header") {
    options = keys(cursor.path).flatMap(([label, schema]) => (isTable(schema) ? { label, info: schema.description } : []));
  } else {
    options = keys(cursor.path).map(([label, schema]) => entry(label, schema.description, /^\s*[=.]/.test(after)));
  }
  return { from, options: [...new Map(options.map(option => [option.label, option])).values()] };
}
