/** One mistake in a scenario, or in a file that it names. */
export interface Mistake {
  message: string;
  /** What to do about it. */
  hint: string | null;
  /** The file that it is in, if it has a place. */
  file: string | null;
  /** The indices in that file's text of its start and its end. */
  from: number;
  to: number;
}

export interface Failure {
  /** As the command prints it. */
  message: string;
  mistakes: Mistake[];
  /** The files that the scenario names, and that it was not given. */
  missing: string[];
}

/** Why a scenario cannot be read, solved or drawn. */
export class LobshotError extends Error implements Failure {
  override readonly name = "LobshotError";
  readonly mistakes: Mistake[];
  readonly missing: string[];

  constructor({ message, mistakes = [], missing = [] }: Pick<Failure, "message"> & Partial<Failure>) {
    super(message);
    this.mistakes = mistakes;
    this.missing = missing;
  }
}
