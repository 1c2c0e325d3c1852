// Results and scores as tables.

import { create } from "../src/dom.js";
import type { Results, Score, Scores, Shot, SweepPoint, Unsolved } from "../src/results.js";

/** More would slow a drag, and a download has them all. */
const MOST_ROWS = 100;

interface Column<Row> {
  heading: string;
  /** A column in which no row has anything is left out. */
  cell: (row: Row) => string | null;
  look?: "number" | "words";
}

const rounded = (value: number | null): string | null =>
  value?.toLocaleString("en", { maximumSignificantDigits: 4, useGrouping: false }).replace("-", "−") ?? null;
const percent = (share: number): string => `${(100 * share).toFixed(0)}%`;
const degrees = (angle: number): string => `${angle.toFixed(1).replace(/^-(?=0\.0$)/, "").replace("-", "−")}°`;
/** What is left of a hit is only rounding. */
const length = (value: number | null): string | null => (value !== null && value < 1e-6 ? "0" : rounded(value));

function runName({ variant, sweep }: { variant: string | null; sweep: SweepPoint | null }): string | null {
  const settings = Object.entries(sweep ?? {}).map(([key, value]) => `${key} = ${JSON.stringify(value)}`);
  return [variant ?? [], ...settings].flat().join(", ") || null;
}

const RUN = { heading: "Run", cell: runName };

function table<Row>(rows: Row[], all: Column<Row>[]): HTMLElement[] {
  if (rows.length === 0) return [];
  const shown = rows.slice(0, MOST_ROWS);
  const columns = all.filter(column => shown.some(row => column.cell(row) !== null));
  const head = create("tr", {}, ...columns.map(({ heading, look }) => create("th", { className: look ?? "" }, heading)));
  const line = (row: Row): HTMLElement =>
    create("tr", {}, ...columns.map(({ cell, look }) => create("td", { className: look ?? "" }, cell(row) ?? "")));
  const whole = create("table", {}, create("thead", {}, head), create("tbody", {}, ...shown.map(line)));
  if (rows.length === shown.length) return [whole];
  return [whole, create("p", {}, `These are the first ${String(MOST_ROWS)} of ${String(rows.length)} rows.`)];
}

const warned = (warnings: string[]): HTMLElement[] => warnings.map(warning => create("p", { className: "warning" }, warning));

export function shotTables({ shots, unsolved, warnings }: Results): HTMLElement[] {
  const isTimed = [...shots, ...unsolved].some(shot => shot.fired_at !== 0);
  const fired: Column<Shot | Unsolved> = { heading: "Fired", cell: shot => (isTimed ? `${shot.fired_at.toFixed(2)} s` : null), look: "number" };
  const role: Column<Shot | Unsolved> = { heading: "Shot", cell: shot => shot.role };
  return [
    ...table<Shot>(shots, [
      RUN,
      fired,
      role,
      { heading: "Pitch", cell: shot => degrees(shot.pitch_deg), look: "number" },
      { heading: "Yaw", cell: shot => (shot.velocity.length === 3 ? degrees(shot.yaw_deg) : null), look: "number" },
      { heading: "Speed", cell: shot => rounded(shot.speed), look: "number" },
      { heading: "Flight", cell: shot => `${rounded(shot.flight_time) ?? ""} s`, look: "number" },
      { heading: "Miss", cell: shot => length(shot.miss), look: "number" },
      { heading: "Outcome", cell: shot => shot.outcome },
    ]),
    ...table<Unsolved>(unsolved, [RUN, fired, role, { heading: "Why there is none", cell: shot => shot.reason, look: "words" }]),
    ...warned(warnings),
  ];
}

export function scoreTables({ rows, warnings }: Scores): HTMLElement[] {
  return [
    ...table<Score>(rows, [
      RUN,
      { heading: "Predictor", cell: row => (row.baseline ? `${row.predictor} (baseline)` : row.predictor) },
      { heading: "Shot", cell: row => row.role },
      { heading: "Hits", cell: row => `${String(row.hits)}/${String(row.launches)}`, look: "number" },
      { heading: "Rate", cell: row => percent(row.hit_rate), look: "number" },
      { heading: "95% interval", cell: row => `${percent(row.hit_rate_low)} to ${percent(row.hit_rate_high)}`, look: "number" },
      { heading: "Median miss", cell: row => length(row.median_miss), look: "number" },
      { heading: "Cause", cell: row => row.explained_by ?? row.cause, look: "words" },
    ]),
    ...warned(warnings),
  ];
}
