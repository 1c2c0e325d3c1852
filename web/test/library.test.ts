import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { load, LobshotError } from "../dist/index.js";
import { assertNear, lobshot as command, lowPitch, read, ROOT } from "./harness.js";

const lobshot = await load();
const STILL = "weapon = { speed = 30, gravity = 10 }\ntarget.position = [45, 5]\n";

test("every shipped scenario is drawn byte for byte as the command draws it", () => {
  const drawn = readdirSync(path.join(ROOT, "output"), { recursive: true, encoding: "utf8" }).filter(file => file.endsWith(".svg"));
  assert.ok(drawn.length > 40);
  for (const file of drawn) {
    const folder = path.join("scenarios", path.dirname(file));
    const beside = readdirSync(path.join(ROOT, folder)).filter(name => name.includes("."));
    const files = new Map(beside.map(name => [name, read(path.join(folder, name))]));
    assert.ok(lobshot.svg(read(`scenarios/${file.replace(".svg", ".toml")}`), { files }) === read(`output/${file}`), file);
  }
});

test("results and scores are the command's, but for the last digits of a sine", () => {
  const text = read("scenarios/proving-ground/patrol.toml");
  const rounded = (json: string): unknown => JSON.parse(json, (key, value) => (typeof value === "number" ? +value.toFixed(6) + 0 : key === "scenario" || value));
  assert.deepEqual(rounded(JSON.stringify(lobshot.solve(text))), rounded(command(["solve", "-", "--json"], text)));
  assert.deepEqual(rounded(JSON.stringify(lobshot.score(text))), rounded(command(["score", "-", "--json"], text)));
});

test("keys are set from a table of values or from assignments", () => {
  for (const set of [{ "weapon.speed": 40, target: { position: [60, "2*3"] } }, ["weapon.speed=40", "target.position=[60, 6]"]]) {
    assertNear(lobshot.solve(STILL, { set }).shots[0]!.pitch_deg, lowPitch(40, 10, [60, 6]), 1e-9);
  }
  assert.match(lobshot.svg(STILL, { set: { title: 'A "<b>" = 1' } }), /<title>A "&lt;b&gt;" = 1</);
});

test("files are text or bytes, in any encoding that the command reads", () => {
  const rows = "t,x,y\n0,60,6\n9,60,6\n";
  for (const track of [rows, Buffer.from(`\ufeff${rows}`, "utf16le"), new TextEncoder().encode(rows).buffer]) {
    const files = { "house/base.toml": "weapon = { speed = 40, gravity = 10 }\ntarget.track = '../run.csv'", "run.csv": track };
    assertNear(lobshot.solve("extends = 'house/base.toml'", { files }).shots[0]!.pitch_deg, lowPitch(40, 10, [60, 6]), 1e-7);
  }
});

test("a font file gives the command's figure, with the whole font in it", () => {
  const font = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";
  const text = `${STILL}figure.font = '${font}'`;
  const own = lobshot.svg(text, { files: { [font]: readFileSync(font) } });
  const withoutFont = (svg: string): string => svg.replace(/base64,[^)]+/, "");
  assert.equal(withoutFont(own), withoutFont(command(["render", "-", "-o", "-"], text)));
  assert.ok(own.includes(readFileSync(font).toString("base64")));
});

test("a mistake throws the command's message, with its place, and the library goes on", () => {
  const text = STILL.replace("speed", "sped");
  assert.throws(
    () => lobshot.svg(text),
    (error: LobshotError) => {
      assert.ok(error instanceof LobshotError && error.message.includes("scenario:1:12"));
      assert.deepEqual(error.mistakes.map(({ from, to, hint }) => [text.slice(from, to), hint]), [["sped", "did you mean `speed`?"]]);
      return true;
    },
  );
  assert.throws(() => lobshot.solve(STILL, { set: { "target.track": "/etc/hostname" } }), { missing: ["/etc/hostname"] });
  assert.throws(() => lobshot.solve(`${STILL}predictor = { kind = "command", command = ["true"] }`), /which a page cannot/);
  assert.throws(() => lobshot.solve(`${STILL}params.a = "${"(".repeat(2000)}"\n`), LobshotError);
  assert.throws(() => lobshot.solve(`a = ${"[".repeat(100_000)}`), LobshotError);
  assert.equal(lobshot.solve(STILL).shots.length, 2);
});
