// The library, on a thread that the page can end.

import { LobshotError } from "../src/failure.js";
import { type Files, Scenario, start, starter } from "../src/scenario.js";
import { type Answer, type Call, type Methods, OWN_PATH } from "./calls.js";

let files: Files = new Map();
let scenario: Scenario | undefined;

function opened(): Scenario {
  if (!scenario) throw new LobshotError({ message: "error: no scenario is open" });
  return scenario;
}

const methods: Methods = {
  start: wasm => start(() => wasm),
  supply(supplied) {
    files = supplied;
  },
  open(text) {
    scenario?.close();
    scenario = undefined;
    scenario = new Scenario(OWN_PATH, new Map([...files, [OWN_PATH, new TextEncoder().encode(text)]]));
    return scenario.outline();
  },
  starter: path => starter(path, files),
  svg: () => opened().svg(),
  poster: isDark => opened().poster(isDark),
  score: () => opened().score(),
  fit: page => opened().fit(page),
  drag: (...drag) => ({ frame: opened().drag(...drag), text: opened().text() }),
  slide: (key, number) => ({ frame: opened().slide(key, number), text: opened().text() }),
  reset() {
    opened().reset();
    return opened().text();
  },
};

async function answer({ method, values }: Call): Promise<Answer> {
  try {
    return { value: await (methods[method] as (...values: unknown[]) => unknown)(...values) };
  } catch (error) {
    if (!(error instanceof LobshotError)) return { crash: String(error) };
    return { failure: { message: error.message, mistakes: error.mistakes, missing: error.missing } };
  }
}

let turn = Promise.resolve();
addEventListener("message", ({ data }: MessageEvent<Call>) => {
  turn = turn.then(async () => {
    postMessage(await answer(data));
  });
});
