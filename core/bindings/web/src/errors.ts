// What is thrown.

import type { Native, Pointer } from "./native.js";

/** One thing that is wrong with a level. Its line and column count from 1, and are 0 if not known. */
export interface Problem {
  severity: "warning" | "error";
  /** The JSON Pointer of the value. */
  pointer: string;
  line: number;
  column: number;
  message: string;
}

export class MayflyError extends Error {
  override name = "MayflyError";

  constructor(
    /** Such as `syntax`, `invalid`, `snapshot_damaged`, `memory`, `closed` or `stale`. */
    readonly code: string,
    message: string,
    readonly problems: Problem[] = [],
  ) {
    super(message);
  }
}

export function readFailure(native: Native, failure: Pointer, problems: Problem[] = []): MayflyError {
  const code = native.text(native.call.mf_error_get_name(native.struct(failure).int()));
  return new MayflyError(code, native.text(failure + 4), problems);
}

export function takeProblems(native: Native, list: Pointer): Problem[] {
  const problems = Array.from({ length: native.call.mf_problems_get_count(list) }, (_, index): Problem => {
    const read = native.struct(native.call.mf_problems_get(list, index));
    const severity = read.int() === 1 ? "error" : "warning";
    return { severity, pointer: read.text(), line: read.int(), column: read.int(), message: read.text() };
  });
  native.call.mf_problems_free(list);
  return problems;
}

/** WebAssembly would silently wrap or truncate a number that is out of place. */
export function within(name: string, value: number, least: number, most: number): number {
  if (!(value >= least && value <= most))
    throw new RangeError(`${name} must be from ${least} to ${most}, not ${value}`);
  return value;
}

export function placeOf<T>(name: string, choices: readonly T[], choice: T): number {
  const place = choices.indexOf(choice);
  if (place < 0) throw new RangeError(`${name} must be one of ${choices.join(", ")}, not ${choice}`);
  return place;
}
