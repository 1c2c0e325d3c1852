"use strict";
(() => {
  // player/launches.ts
  (() => {
    const REACH = 14;
    const NO_CHOICE = 0;
    const results = document.getElementById("results");
    const figure = document.getElementById("figure");
    if (!results || !figure) return;
    const isServed = document.documentElement.dataset.edition !== void 0;
    let sortKey = "order";
    let isDescending = false;
    let chosen = NO_CHOICE;
    let isAwaitingChoice = false;
    let scrolled = 0;
    let focusedRow;
    const rows = () => [...results.querySelectorAll("#launches tbody tr")];
    function sort() {
      const sign = isDescending ? -1 : 1;
      const rank = (row) => sign * Number(row.dataset[sortKey] ?? sign * Number.MAX_VALUE);
      const sorted = rows().sort((a, b) => rank(a) - rank(b) || Number(a.dataset.order) - Number(b.dataset.order));
      document.querySelector("#launches tbody")?.replaceChildren(...sorted);
      for (const button of document.querySelectorAll("#launches [data-sort]")) {
        const direction = isDescending ? "descending" : "ascending";
        button.parentElement?.setAttribute("aria-sort", button.dataset.sort === sortKey ? direction : "none");
      }
    }
    function sortBy(key) {
      isDescending = key === sortKey ? !isDescending : key === "miss";
      sortKey = key;
      sort();
      document.getElementById("launches")?.scrollTo({ top: 0 });
    }
    async function choose(launch) {
      chosen = launch === chosen ? NO_CHOICE : launch;
      isAwaitingChoice = true;
      figure?.scrollIntoView({ block: "nearest" });
      try {
        await fetch(`/play?launch=${String(chosen)}`, { method: "POST" });
      } catch {
        isAwaitingChoice = false;
      }
    }
    function launchAt(event) {
      const holder = document.querySelector("#figure > div");
      const toScreen = holder?.querySelector("svg")?.getScreenCTM();
      if (!holder || !toScreen) return void 0;
      const written = holder.classList.contains("phone") ? holder.dataset.phonePicks : holder.dataset.picks;
      let nearest;
      let least = REACH;
      for (const [launch, x, y] of JSON.parse(written ?? "[]")) {
        const point = new DOMPoint(x, y).matrixTransform(toScreen);
        const distance = Math.hypot(point.x - event.clientX, point.y - event.clientY);
        if (distance < least) {
          least = distance;
          nearest = launch;
        }
      }
      return nearest;
    }
    function restorePlace() {
      sort();
      document.getElementById("launches")?.scrollTo({ top: scrolled });
      rows().find((row) => row.dataset.order === focusedRow)?.querySelector("button")?.focus({ preventScroll: true });
      focusedRow = void 0;
      if (!isAwaitingChoice) return;
      isAwaitingChoice = false;
      pause();
      seek(0);
      if (matchMedia("(prefers-reduced-motion: reduce)").matches) seek(Infinity);
      else start();
    }
    results.addEventListener("click", (event) => {
      if (!(event.target instanceof Element)) return;
      const key = event.target.closest("[data-sort]")?.dataset.sort;
      const row = event.target.closest("[data-launch]");
      if (key === "order" || key === "miss") {
        sortBy(key);
      } else if (row && isServed) {
        focusedRow = row.contains(document.activeElement) ? row.dataset.order : void 0;
        void choose(Number(row.dataset.launch));
      }
    });
    sort();
    if (!isServed) return;
    results.addEventListener("scroll", () => {
      scrolled = document.getElementById("launches")?.scrollTop ?? 0;
    }, { capture: true });
    new MutationObserver(restorePlace).observe(results, { childList: true });
    figure.addEventListener("pointermove", (event) => {
      figure.style.cursor = launchAt(event) === void 0 ? "" : "pointer";
    });
    figure.addEventListener("click", (event) => {
      const launch = launchAt(event);
      if (launch !== void 0) void choose(launch);
    });
  })();
})();
