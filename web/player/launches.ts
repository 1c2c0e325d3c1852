// The player's list of launches: sorting it and, in a page that is served, choosing one to play.

// The player's own script, which runs first, has these.
declare function seek(to: number): void;
declare function pause(): void;
declare function start(): void;

(() => {
  type SortKey = "order" | "miss";
  /** A launch's number, and where it is marked in the figure's own pixels. */
  type Pick = [launch: number, x: number, y: number];

  /** A pointer that is within this many of the screen's pixels of a mark chooses it. */
  const REACH = 14;
  /** Asks the server for the launch that the scenario itself plays. */
  const NO_CHOICE = 0;

  const results = document.getElementById("results");
  const figure = document.getElementById("figure");
  if (!results || !figure) return;
  const isServed = document.documentElement.dataset.edition !== undefined;

  let sortKey: SortKey = "order";
  let isDescending = false;
  let chosen = NO_CHOICE;
  let isAwaitingChoice = false;
  // A served page's list is replaced with each drawing, so the reader's place in it is kept here.
  let scrolled = 0;
  let focusedRow: string | undefined;

  const rows = (): HTMLElement[] => [...results.querySelectorAll<HTMLElement>("#launches tbody tr")];

  function sort(): void {
    const sign = isDescending ? -1 : 1;
    // A launch with no shot has no miss, and comes last either way.
    const rank = (row: HTMLElement): number => sign * Number(row.dataset[sortKey] ?? sign * Number.MAX_VALUE);
    const sorted = rows().sort((a, b) => rank(a) - rank(b) || Number(a.dataset.order) - Number(b.dataset.order));
    document.querySelector("#launches tbody")?.replaceChildren(...sorted);
    for (const button of document.querySelectorAll<HTMLElement>("#launches [data-sort]")) {
      const direction = isDescending ? "descending" : "ascending";
      button.parentElement?.setAttribute("aria-sort", button.dataset.sort === sortKey ? direction : "none");
    }
  }

  /** The worst miss comes first, until the heading is chosen again. */
  function sortBy(key: SortKey): void {
    isDescending = key === sortKey ? !isDescending : key === "miss";
    sortKey = key;
    sort();
    document.getElementById("launches")?.scrollTo({ top: 0 });
  }

  async function choose(launch: number): Promise<void> {
    chosen = launch === chosen ? NO_CHOICE : launch;
    isAwaitingChoice = true;
    figure?.scrollIntoView({ block: "nearest" });
    try {
      await fetch(`/play?launch=${String(chosen)}`, { method: "POST" });
    } catch {
      // The page says by itself that its server has stopped.
      isAwaitingChoice = false;
    }
  }

  /** The launch whose mark is nearest to the pointer, if any is within reach. */
  function launchAt(event: MouseEvent): number | undefined {
    const holder = document.querySelector<HTMLElement>("#figure > div");
    const toScreen = holder?.querySelector("svg")?.getScreenCTM();
    if (!holder || !toScreen) return undefined;
    const written = holder.classList.contains("phone") ? holder.dataset.phonePicks : holder.dataset.picks;
    let nearest: number | undefined;
    let least = REACH;
    for (const [launch, x, y] of JSON.parse(written ?? "[]") as Pick[]) {
      const point = new DOMPoint(x, y).matrixTransform(toScreen);
      const distance = Math.hypot(point.x - event.clientX, point.y - event.clientY);
      if (distance < least) {
        least = distance;
        nearest = launch;
      }
    }
    return nearest;
  }

  function restorePlace(): void {
    sort();
    document.getElementById("launches")?.scrollTo({ top: scrolled });
    rows().find(row => row.dataset.order === focusedRow)?.querySelector("button")?.focus({ preventScroll: true });
    focusedRow = undefined;
    if (!isAwaitingChoice) return;
    isAwaitingChoice = false;
    pause();
    seek(0);
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) seek(Infinity);
    else start();
  }

  results.addEventListener("click", event => {
    if (!(event.target instanceof Element)) return;
    const key = event.target.closest<HTMLElement>("[data-sort]")?.dataset.sort;
    const row = event.target.closest<HTMLElement>("[data-launch]");
    if (key === "order" || key === "miss") {
      sortBy(key);
    } else if (row && isServed) {
      focusedRow = row.contains(document.activeElement) ? row.dataset.order : undefined;
      void choose(Number(row.dataset.launch));
    }
  });
  sort();
  if (!isServed) return;

  results.addEventListener("scroll", () => {
    scrolled = document.getElementById("launches")?.scrollTop ?? 0;
  }, { capture: true });
  new MutationObserver(restorePlace).observe(results, { childList: true });
  figure.addEventListener("pointermove", event => {
    figure.style.cursor = launchAt(event) === undefined ? "" : "pointer";
  });
  figure.addEventListener("click", event => {
    const launch = launchAt(event);
    if (launch !== undefined) void choose(launch);
  });
})();
