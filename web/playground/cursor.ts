// Where a cursor is in a scenario. The text is often not yet TOML, so this only follows its brackets.

export interface Cursor {
  /** What is being written there. */
  kind: "header" | "key" | "value";
  /** The keys that lead to the table whose key that is, or to the value. */
  path: string[];
}

const TOKEN = /#.*|"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)|"(?:\\.|[^"\n])*"?|'[^'\n]*'?|[\w-]+|\S|\n/g;

/** `before` is all the text before the word at the cursor. In a comment there is no place. */
export function cursorAfter(before: string): Cursor | undefined {
  let table: string[] = [];
  let cursor: Cursor = { kind: "key", path: [] };
  /** The inline tables and the lists that are open. */
  const open: { bracket: string; path: string[] }[] = [];
  let last = "";
  for (const [token] of before.matchAll(TOKEN)) {
    last = token;
    const inner = open.at(-1);
    if (token === "\n") {
      if (!inner) cursor = { kind: "key", path: [...table] };
    } else if (token === "[" && cursor.kind !== "value") {
      table = [];
      cursor = { kind: "header", path: table };
    } else if (token === "[" || token === "{") {
      open.push({ bracket: token, path: cursor.path });
      cursor = { kind: token === "{" ? "key" : "value", path: [...cursor.path] };
    } else if (inner && (token === "]" || token === "}")) {
      open.pop();
      cursor = { kind: "value", path: inner.path };
    } else if (inner && token === ",") {
      cursor = { kind: inner.bracket === "{" ? "key" : "value", path: [...inner.path] };
    } else if (token === "=") {
      cursor = { kind: "value", path: cursor.path };
    } else if (cursor.kind !== "value" && /^[\w"'-]/.test(token)) {
      cursor.path.push(token.replace(/^["']|["']$/g, "").toLowerCase());
    }
  }
  return last.startsWith("#") ? undefined : cursor;
}
