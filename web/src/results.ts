// What `lobshot solve --json` and `lobshot score --json` print. docs/cli.md says what each field means.

export type Role = "optimal" | "lob" | "other" | "given";

/** The swept value of each key. */
export type SweepPoint = Record<string, unknown>;

export interface Results {
  version: number;
  shots: Shot[];
  unsolved: Unsolved[];
  warnings: string[];
}

export interface Shot {
  variant: string | null;
  sweep: SweepPoint | null;
  fired_at: number;
  role: Role;
  arc: "low" | "high";
  pitch_deg: number;
  yaw_deg: number;
  speed: number;
  flight_time: number;
  velocity: number[];
  aim_point: number[];
  aim_error: number;
  miss: number;
  outcome: "hit" | "miss" | "blocked" | "landed";
  range: number;
  apex: number;
  arrival_speed: number;
  arrival_pitch_deg: number;
  pitch_error_deg: number | null;
  yaw_error_deg: number | null;
}

export interface Unsolved {
  variant: string | null;
  sweep: SweepPoint | null;
  fired_at: number;
  role: Role;
  reason: string;
  speed_needed: number | null;
}

export interface Scores {
  version: number;
  rows: Score[];
  warnings: string[];
}

export interface Score {
  scenario: string;
  variant: string | null;
  sweep: SweepPoint | null;
  best: boolean;
  predictor: string;
  role: Role;
  baseline: boolean;
  launches: number;
  hits: number;
  unsolved: number;
  blocked: number;
  hit_rate: number;
  hit_rate_low: number;
  hit_rate_high: number;
  median_miss: number | null;
  p95_miss: number | null;
  mean_lead_error: number | null;
  mean_prediction_error: number | null;
  worst_launch: number | null;
  hit_rate_without_noise: number | null;
  hit_rate_without_latency: number | null;
  hit_rate_with_perfect_sensor: number | null;
  cause: string | null;
  explained_by: string | null;
}
