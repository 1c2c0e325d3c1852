import assert from "node:assert/strict";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, afterEach, beforeEach, test } from "node:test";
import { deflateRawSync, inflateRawSync } from "node:zlib";
import type { BrowserContext, Page } from "puppeteer-core";
import { parse } from "smol-toml";
import { arrives, eventually, launch, lobshot, lowPitch, middle, pull, read, serve } from "./harness.js";

const SHOT = `title = "Shot" # its name
[weapon]
speed = 30 # fast enough
gravity = 10

[target]
position = [45, 5] # up a tree
`;
const TARGET = '>>> [data-handle="target"]';

const browser = await launch("chromium");
const site = await serve();
let context: BrowserContext;
let page: Page;
let downloads: string;
let errors: unknown[];

after(async () => {
  await browser.close();
  site.close();
});
beforeEach(async () => {
  downloads = mkdtempSync(path.join(tmpdir(), "lobshot-"));
  context = await browser.createBrowserContext({ downloadBehavior: { policy: "allow", downloadPath: downloads } });
  page = await context.newPage();
  errors = [];
  page.on("pageerror", error => errors.push(error));
  await page.setViewport({ width: 1280, height: 900 });
});
afterEach(async () => {
  await context.close();
  rmSync(downloads, { recursive: true });
  assert.deepEqual(errors, []);
});

/** Node packs the link, so the page's own packing is not trusted. */
const open = (text: string): Promise<unknown> => page.goto(`${site.url}index.html#1:${deflateRawSync(text).toString("base64url")}`);
const linked = (): string => inflateRawSync(Buffer.from(page.url().split("#1:")[1]!, "base64url")).toString();
const text = (): Promise<string> => page.$$eval(".cm-line", lines => lines.map(line => line.textContent).join("\n"));
const shows = (selector: string, words: string): Promise<unknown> =>
  eventually(() => page.$$eval(selector, (found, words) => found.some(one => one.textContent.includes(words)), words));

async function chord(key: "End" | "a"): Promise<void> {
  await page.focus(".cm-content");
  await page.keyboard.down("Control");
  await page.keyboard.press(key);
  await page.keyboard.up("Control");
}

async function drop(name: string, contents: string): Promise<void> {
  await page.evaluate(`{
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([${JSON.stringify(contents)}], ${JSON.stringify(name)}));
    document.querySelector(".cm-content").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }`);
}

test("a drag rewrites the numbers and keeps the comments, the table and the link follow, and one undo takes it back", async () => {
  await open(SHOT);
  await shows("#table", `${lowPitch(30, 10, [45, 5]).toFixed(1)}°`);
  await arrives(page, TARGET, await pull(page, TARGET, -70, -50));
  await page.mouse.up();
  const dragged = await text();
  const { position } = parse(dragged).target as { position: number[] };
  assert.ok(position[0]! < 44 && position[1]! > 6);
  assert.equal(dragged, SHOT.replace("45, 5", position.join(", ")));
  await shows("#table", `${lowPitch(30, 10, position).toFixed(1)}°`);
  await eventually(() => linked() === dragged);
  await page.keyboard.down("Control");
  await page.keyboard.press("z");
  await page.keyboard.up("Control");
  assert.equal(await text(), SHOT);
  await shows("#table", `${lowPitch(30, 10, [45, 5]).toFixed(1)}°`);
});

test("keys and choices are completed, and a mistake is underlined", async () => {
  await open(SHOT);
  await middle(page, TARGET);
  await chord("End");
  const accept = async (typed: string, offered: string): Promise<void> => {
    await page.keyboard.type(typed);
    await shows(".cm-tooltip-autocomplete [aria-selected]", offered);
    // The list ignores a key that comes at once.
    await new Promise(resolve => setTimeout(resolve, 150));
    await page.keyboard.press("Enter");
  };
  await accept("[pred", "predictor");
  await page.keyboard.press("End");
  await accept("\nkin", "kind");
  await accept('"qua', "quadratic");
  assert.equal(await text(), `${SHOT}[predictor]\nkind = "quadratic"`);

  await page.keyboard.type(" # 🎯\nwindoww = 1");
  await shows(".cm-lintRange-error", "windoww");
  assert.equal(await page.$eval(".cm-lintRange-error", range => range.textContent), "windoww");
  await shows("#problem", "did you mean `window`");
  assert.ok(await page.$(">>> [data-marker=lob]"), "the last good figure stays");
});

test("a reload at once after typing loses nothing", async () => {
  await open(SHOT);
  await middle(page, TARGET);
  await chord("End");
  await page.keyboard.type("# ünfinished");
  await page.reload();
  await shows(".cm-content", "# ünfinished");
});

test("Back returns to the text that a dropped scenario replaced, and a file that is refused replaces nothing", async () => {
  await open(SHOT);
  await middle(page, TARGET);
  await chord("End");
  await page.keyboard.type("# mine");
  await drop("other.toml", SHOT.replace("Shot", "Other"));
  await shows(">>> svg title", "Other");
  await eventually(() => linked().includes("Other"));
  await page.goBack();
  await shows(".cm-content", "# mine");

  await drop("letter.txt", "Dear reader");
  await shows("#refusal[open]", "letter.txt");
  await page.click("#refusal button");
  await eventually(() => page.$("#refusal:not([open])"));
  assert.equal(await text(), `${SHOT}# mine`);
});

test("a recording that is dropped in gets a scenario and scores, and outlasts a reload", async () => {
  await open(SHOT);
  await middle(page, TARGET);
  await drop("my run.csv", read("examples/tutorial/flight.csv"));
  await shows(">>> svg title", "Shots at my run.csv");
  await page.reload();
  await shows(">>> svg title", "Shots at my run.csv");
  await page.click("#show-scores");
  await shows("#table", "perfect (baseline)");

  await open(SHOT.replace("position = [45, 5]", "track = 'other.csv'"));
  await shows("#problem", "Drop other.csv");
  await drop("other.csv", "t,x,y\n0,50,2\n9,50,2");
  await page.click("#show-shots");
  await shows("#table", `${lowPitch(30, 10, [50, 2]).toFixed(1)}°`);
});

test("every example in the gallery is drawn", async () => {
  await page.goto(`${site.url}index.html`);
  await middle(page, TARGET);
  const names = await page.$$eval("dialog div button", buttons => buttons.map(button => [button.name, button.textContent]));
  assert.equal(names.length, read("docs/gallery.md").match(/^### /gm)!.length);
  for (const [name, title] of names) {
    await page.$eval(`dialog [name="${name}"]`, button => (button as HTMLElement).click());
    await shows(">>> svg title", title!);
    assert.ok(await page.$("#problem[hidden]"), name);
  }
});

test("it downloads the command's SVG, a PNG of twice that size, and the text", async () => {
  await open(SHOT);
  await middle(page, TARGET);
  const download = async (format: string): Promise<Buffer> => {
    const file = path.join(downloads, `shot.${format}`);
    await page.click(`#${format}`);
    await eventually(() => existsSync(file));
    return readFileSync(file);
  };
  assert.equal((await download("svg")).toString(), lobshot(["render", "-", "-o", "-"], SHOT));
  assert.equal((await download("toml")).toString(), SHOT);
  const png = await download("png");
  assert.deepEqual([png.toString("latin1", 1, 4), png.readUInt32BE(16)], ["PNG", 1600]);
  assert.ok(png.length > 20_000, "it is not blank");
});

test("a heavy scenario leaves the page working, and gives way to Stop or to an edit", async () => {
  const heavy = `${SHOT.replace("gravity = 10", "gravity = 10\ndrag.quadratic = 0.001")}[fire]\ncount = 100000\nevery = 0.001\n`;
  await open(heavy);
  await eventually(() => page.$("#busy:not([hidden])"));
  await page.click("#stop");
  await shows("#problem", "Stopped");

  await chord("End");
  await page.keyboard.type("# again");
  await eventually(() => page.$("#busy:not([hidden])"));
  await chord("a");
  await page.keyboard.sendCharacter(SHOT);
  await middle(page, TARGET);
  assert.ok(await page.$("#busy[hidden]"));
});

test("a link runs no script and no program, and fetches nothing", async () => {
  const markup = "</text></svg><img src=x onerror='window.ran=1'><script>window.ran=1</script>";
  const quoted = JSON.stringify(markup);
  site.requests.length = 0;
  await open(`${SHOT.replace('"Shot"', quoted)}[[variant]]\nname = ${quoted}\n[[note]]\ntext = ${quoted}\n[words]\nreset = ${quoted}
    [[control]]\nkey = "weapon.speed"\nfrom = 20\nto = 40\nlabel = ${quoted}`);
  for (const selector of [">>> svg title", ">>> label", ">>> .reset", "#table"]) await shows(selector, markup);
  await open(`${SHOT}[predictor]\nkind = "command"\ncommand = ["true"]`);
  await shows("#problem", "which a page cannot");
  await open(SHOT.replace("position = [45, 5]", `track = "${site.url}secret.csv"`));
  await shows("#problem", "cannot read");
  await open(`#${"x".repeat(3_000_000)}`);
  await shows("#problem", "over the limit of 1 MiB");
  await page.goto(`${site.url}index.html#1:zzzz`);
  await shows("#notice", "damaged");
  assert.equal(await page.evaluate("window.ran"), undefined);
  assert.deepEqual(site.requests.filter(request => !/^\/(index\.html|lobshot\.wasm|playground\/)/.test(request)), []);
});

test("on a phone nothing runs off the side, and a finger drags", async () => {
  await page.setViewport({ width: 360, height: 740, hasTouch: true, isMobile: true });
  await open(SHOT);
  const { x, y } = await middle(page, TARGET);
  assert.deepEqual(await page.evaluate("[innerWidth, document.documentElement.scrollWidth]"), [360, 360]);
  await page.touchscreen.touchStart(x, y);
  await page.touchscreen.touchMove(x - 40, y - 40);
  await page.touchscreen.touchEnd();
  await eventually(async () => (await text()) !== SHOT);
});
