import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, afterEach, before, beforeEach, describe, test } from "node:test";
import type { Browser, Page } from "puppeteer-core";
import type { ResultsDetail } from "../src/element.js";
import { arrives, assertNear, eventually, launch, lowPitch, middle, pull, read, serve, type Site } from "./harness.js";

const SHOT = `weapon = { speed = 30, gravity = 10 }
target.position = [45, 5]
control = { key = "weapon.speed", from = 10, to = 40, step = 1, label = "<i>Speed</i>" }
`;
const FIGURE = '<lobshot-figure src="post/shot.toml"><img src="post/shot.svg" alt="A shot"></lobshot-figure>';
const TARGET = '>>> [data-handle="target"]';
const WEAPON = '>>> [data-handle="weapon"]';

for (const name of ["chromium", "firefox"] as const) {
  describe(name, () => {
    let browser: Browser;
    let page: Page;
    let site: Site;

    before(async () => {
      browser = await launch(name);
    });
    after(() => browser.close());
    beforeEach(async () => {
      site = await serve();
      site.routes = { "/post/shot.toml": SHOT, "/post/shot.svg": read("output/moving.svg") };
      page = await browser.newPage();
      await page.setViewport({ width: 800, height: 900 });
    });
    afterEach(async () => {
      await page.close();
      site.close();
    });

    async function open(body = FIGURE): Promise<void> {
      const listen = `window.heard = []; window.failures = [];
        addEventListener("lobshot-results", event => heard.push(event.detail));
        addEventListener("lobshot-error", event => failures.push(event.detail.message));`;
      site.routes["/page.html"] = `<!doctype html><meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">
        <script>${listen}</script><script type="module" src="element.js"></script><body style="margin: 0">${body}`;
      await page.goto(`${site.url}page.html`, { waitUntil: "domcontentloaded" });
    }

    const last = (): Promise<ResultsDetail> => eventually(() => page.evaluate("heard.at(-1)") as Promise<ResultsDetail>);
    const heard = (test: (detail: ResultsDetail) => boolean): Promise<ResultsDetail> =>
      eventually(() => last().then(detail => test(detail) && detail));
    const failure = (): Promise<string> => eventually(() => page.evaluate("failures[0]") as Promise<string>);
    const svgOf = (index = 0): string => `document.querySelectorAll("lobshot-figure")[${index}].shadowRoot.querySelector("svg")`;
    const showsImage = (): Promise<unknown> => page.evaluate("document.querySelector('img').getClientRects().length > 0");
    const height = (): Promise<unknown> => page.evaluate("document.querySelector('lobshot-figure').offsetHeight");

    test("the shots follow a drag in a frame that holds still, play on release, and reset", async () => {
      await open();
      assertNear((await last()).results.shots[0]!.pitch_deg, lowPitch(30, 10, [45, 5]), 1e-9);
      assert.equal(await showsImage(), false);
      const [weapon, target, tall] = [await middle(page, WEAPON), await middle(page, TARGET), await height()];

      const pointer = await pull(page, TARGET, -80, -60);
      await arrives(page, '>>> [data-marker="target"]', pointer);
      assert.deepEqual(await middle(page, WEAPON), weapon);
      const { results, dragging } = await last();
      const [shot] = results.shots;
      assert.ok(dragging);
      assertNear(shot!.aim_point[0]!, 45 - (80 * 45) / (target.x - weapon.x), 0.1);
      assertNear(shot!.pitch_deg, lowPitch(30, 10, shot!.aim_point), 1e-9);
      assert.equal(await page.evaluate(`${svgOf()}.querySelector("animate")`), null);

      await page.mouse.up();
      assert.deepEqual((await heard(detail => !detail.dragging)).results.shots, results.shots);
      await eventually(() => page.evaluate(`${svgOf()}.querySelector("animate") && ${svgOf()}.getCurrentTime() > 0.2`));
      assert.equal(await height(), tall);

      await page.click(">>> .reset");
      await arrives(page, TARGET, target);
      assertNear((await last()).results.shots[0]!.pitch_deg, lowPitch(30, 10, [45, 5]), 1e-9);
    });

    test("a keyboard moves a handle and a slider", async () => {
      await open();
      await last();
      await page.keyboard.press("Tab");
      assert.equal(await page.evaluate("document.activeElement.shadowRoot.activeElement.ariaLabel"), "target");
      await page.keyboard.press("ArrowUp");
      const [raised] = (await heard(({ results, dragging }) => !dragging && results.shots[0]!.aim_point[1]! > 5.01)).results.shots;
      assertNear(raised!.aim_point[0]!, 45, 1e-9);
      await page.keyboard.press("ArrowRight");
      await heard(({ results }) => results.shots[0]!.aim_point[0]! > 45.01);

      await (await page.$(">>> input"))!.focus();
      await page.keyboard.press("ArrowRight");
      await heard(({ results, dragging }) => !dragging && Math.abs(results.shots[0]!.speed - 31) < 1e-9);
      assert.match(await page.$eval(">>> label", label => label.textContent), /^<i>Speed<\/i>31\su\/s$/);
    });

    test("out of range it shows the reach and the reason, and the slider stays under the pointer", async () => {
      await open();
      await last();
      const slider = await middle(page, ">>> input");
      await pull(page, ">>> input", -220, 0);
      await heard(({ results, dragging }) => dragging && results.shots.length === 0);
      assert.match((await page.evaluate(`[...${svgOf()}.querySelectorAll("text")].map(text => text.textContent).join()`)) as string, /out of range[^]*reach|reach[^]*out of range/);
      assert.deepEqual(await middle(page, ">>> input"), slider);
      await page.mouse.up();
      await heard(({ dragging }) => !dragging);
      assert.deepEqual(await middle(page, ">>> input"), slider);
    });

    test("it follows the page's width, theme and font", async () => {
      await open(`<style>.night { background: oklch(0.25 0.05 260); color: #eee; font-family: monospace }</style><main>${FIGURE}</main>`);
      await last();
      const has = (color: string): Promise<unknown> => page.evaluate(`${svgOf()}.outerHTML.includes("${color}")`);
      assert.equal(await page.evaluate(`${svgOf()}.viewBox.baseVal.width`), 800);
      assert.ok(await has("#1a66d9"));

      await page.evaluate("document.querySelector('main').style.width = '358px'");
      await eventually(() => page.evaluate(`${svgOf()}.viewBox.baseVal.width === 358`));
      await page.evaluate("document.body.className = 'night'");
      await eventually(() => has("#58a6ff"));
      assert.equal(await has("#0d1117"), false);
      assert.equal(await page.evaluate(`getComputedStyle(${svgOf()}.querySelector("text")).fontFamily`), "monospace");
    });

    test("where a container shrinks to fit, it has its own width, or as much of that as there is", async () => {
      site.routes["/post/shot.toml"] = `${SHOT}figure.width = 500`;
      await open(`<div style="float: right">${FIGURE}</div><table style="clear: both; width: 300px; border-spacing: 0"><td style="padding: 0">${FIGURE}</table>`);
      await eventually(() => page.evaluate(`${svgOf(0)}?.viewBox.baseVal.width === 500 && ${svgOf(1)}?.viewBox.baseVal.width === 300`));
    });

    test("it keeps its reader's changes when it is moved", async () => {
      await open(`${FIGURE}<aside style="width: 400px"></aside>`);
      await pull(page, TARGET, -80, -60);
      await page.mouse.up();
      const { results } = await heard(({ results, dragging }) => !dragging && results.shots[0]!.aim_point[0]! < 44);
      await page.evaluate("document.querySelector('aside').append(document.querySelector('lobshot-figure'))");
      await eventually(() => page.evaluate(`${svgOf()}?.viewBox.baseVal.width === 400`));
      assert.deepEqual((await last()).results.shots, results.shots);
    });

    test("figures share one download, and those off screen wait or rest", async () => {
      site.routes["/far.toml"] = SHOT;
      await open(`${FIGURE}${FIGURE}<div style="height: 3000px"></div><lobshot-figure src="far.toml"></lobshot-figure>`);
      await eventually(() => page.evaluate("heard.length >= 2"));
      assert.deepEqual(new Set(site.requests), new Set(["/page.html", "/element.js", "/lobshot.wasm", "/post/shot.svg", "/post/shot.toml"]));
      await page.evaluate("scrollTo(0, 9999)");
      await eventually(() => page.evaluate(`${svgOf(2)}?.animationsPaused() === false && ${svgOf(0)}.animationsPaused()`));
      await page.evaluate("scrollTo(0, 0)");
      await eventually(() => page.evaluate(`${svgOf(2)}.animationsPaused() && !${svgOf(0)}.animationsPaused()`));
      assert.equal(site.requests.filter(request => request === "/lobshot.wasm").length, 1);

      await page.click(">>> .play");
      assert.ok(await page.evaluate(`${svgOf(0)}.animationsPaused()`));
    });

    test("bases, tracks, pictures and fonts come from beside the scenario", async () => {
      Object.assign(site.routes, {
        "/post/shot.toml": "extends = 'house/style.toml'\nweapon = { speed = 30, gravity = 10 }\ntarget.track = 'run #1.csv'",
        "/post/house/style.toml": "figure = { font = 'serif.otf', pictures.target = 'dot.svg' }",
        "/post/house/serif.otf": readFileSync("/usr/share/fonts/opentype/freefont/FreeSerif.otf"),
        "/post/house/dot.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1"/></svg>',
        "/post/run #1.csv": "t,x,y\n0,50,2\n9,50,2",
      });
      await open();
      assertNear((await last()).results.shots[0]!.pitch_deg, lowPitch(30, 10, [50, 2]), 1e-7);
      assert.ok(await page.evaluate(`${svgOf()}.querySelector("image") !== null`));
      const family = `getComputedStyle(${svgOf()}.querySelector("text")).fontFamily`;
      await eventually(() => page.evaluate(`[...document.fonts].some(face => face.status === "loaded" && ${family}.includes(face.family.replaceAll('"', "")))`));
    });

    test("nothing is fetched from anywhere else, and the image stays", async () => {
      const other = await serve();
      site.routes["/post/moved.csv"] = { to: `${other.url}secret.csv` };
      const elsewhere = ["../secret.csv", "a/../../secret.csv", "/secret.csv", "..\\secret.csv", "%2e%2e/secret.csv", "moved.csv"];
      try {
        for (const track of [...elsewhere, `${other.url}secret.csv`, `${other.url.replace("http:", "")}secret.csv`]) {
          site.routes["/post/shot.toml"] = `weapon = { speed = 30, gravity = 10 }\ntarget.track = '${track}'`;
          await open();
          assert.match(await failure(), /cannot (read|fetch)/, track);
          assert.ok(await showsImage());
        }
        assert.ok(!site.requests.includes("/secret.csv"));
        assert.deepEqual(other.requests, []);
      } finally {
        other.close();
      }
    });

    test("the image stays if the library or the scenario fails, and with no image the message shows", async () => {
      site.routes["/lobshot.wasm"] = 404;
      await open();
      await failure();
      assert.ok(await showsImage());

      delete site.routes["/lobshot.wasm"];
      site.routes["/wrong.toml"] = SHOT.replace("gravity", "'<img src=x>'");
      await open('<lobshot-figure src="wrong.toml"></lobshot-figure>');
      assert.match(await failure(), /wrong\.toml:1:/);
      assert.match(await page.$eval(">>> pre", pre => (pre.checkVisibility() ? pre.textContent : "")), /<img src=x>/);
      await page.evaluate("document.querySelector('lobshot-figure').src = 'post/shot.toml'");
      assert.equal((await last()).results.shots.length, 2);
    });

    // Firefox's driver cannot scroll by touch.
    if (name === "chromium") {
      test("a finger drags a handle or a slider, and anywhere else it scrolls the page", async () => {
        await page.setViewport({ width: 390, height: 700, hasTouch: true, isMobile: true });
        await open(`${FIGURE}<div style="height: 2000px"></div>`);
        await last();
        const swipe = async ({ x, y }: { x: number; y: number }, right: number, down: number): Promise<void> => {
          await page.touchscreen.touchStart(x, y);
          for (let step = 1; step <= 8; step++) await page.touchscreen.touchMove(x + (right * step) / 8, y + (down * step) / 8);
          await page.touchscreen.touchEnd();
        };
        await swipe(await middle(page, TARGET), 0, -80);
        await heard(({ results, dragging }) => !dragging && results.shots[0]!.aim_point[1]! > 10);
        await swipe(await middle(page, ">>> input"), 80, 0);
        await heard(({ results, dragging }) => !dragging && results.shots[0]?.speed > 33);
        assert.equal(await page.evaluate("scrollY"), 0);

        const count = await page.evaluate("heard.length");
        await swipe({ x: 40, y: 200 }, 0, -120);
        await eventually(() => page.evaluate("scrollY > 50"));
        assert.equal(await page.evaluate("heard.length"), count);
      });
    }
  });
}
