import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { Ajv } from "ajv";
import { parse } from "smol-toml";
import { cursorAfter } from "../playground/cursor.js";
import { lobshot, read, ROOT } from "./harness.js";

const ajv = new Ajv({ allowUnionTypes: true, validateFormats: false, strictTypes: false });
const isValid = ajv.compile(JSON.parse(lobshot(["schema"])));

function filesIn(folder: string, extension: string): string[] {
  const names = readdirSync(path.join(ROOT, folder), { recursive: true, encoding: "utf8" });
  return names.filter(name => name.endsWith(extension)).map(name => read(path.join(folder, name)));
}

test("the schema takes every shipped scenario, every example in the manual, and the table of phrases", () => {
  const examples = filesIn("docs", ".md").flatMap(page => [...page.matchAll(/```toml\n([^]*?)```/g)].map(match => match[1]!));
  const texts = [...filesIn("scenarios", ".toml"), ...filesIn("examples", ".toml"), ...examples, lobshot(["words"])];
  assert.ok(texts.length > 80);
  for (const text of texts.filter(text => !text.includes("[dependencies]"))) {
    assert.ok(isValid(parse(text)), `${text}\n${ajv.errorsText(isValid.errors)}`);
  }
});

test("it refuses unknown keys and choices, and values of the wrong type", () => {
  for (const text of [
    "weapons.speed = 1",
    "weapon.sped = 1",
    "weapon.speed = true",
    "weapon.tick.engine = 'unreal'",
    "predictor.kind = 'psychic'",
    "figure.view = ['side', 'front']",
    "figure.drag = 'walls'",
    "words.lobb = 'Steil'",
    "[[variant]]\ntarget.velocty = [1, 0]",
    "[[control]]\nkey = 3",
  ]) {
    assert.ok(!isValid(parse(text)), text);
  }
});

test("the editor knows which table a cursor is in", () => {
  for (const [before, expected] of [
    ["", "key "],
    ["[weapon] # a [b]\nspeed = 3\n", "key weapon"],
    ["[Weapon]\ndrag.", "key weapon.drag"],
    ["[[world.obstacle]]\nmin = [1, 2]\n", "key world.obstacle"],
    ["[weapon]\n[[world.", "header world"],
    ["weapon = { speed = 3, tick = { order = ['a', ", "value weapon.tick.order"],
    ["weapon = { drag = { linear = 1 }, ", "key weapon"],
    ["note = [\n  { text = \"a ] } # b\" },\n  { ", "key note"],
    ["title = '''\n[target]\n'''\n[predictor]\nkind = ", "value predictor.kind"],
    ["[weapon]\n# the ", undefined],
  ]) {
    const cursor = cursorAfter(before!);
    assert.equal(cursor && `${cursor.kind} ${cursor.path.join(".")}`, expected, before);
  }
});
