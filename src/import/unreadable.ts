import { BenchError } from "../io/errors.js";
import type { Source } from "../record/index.js";
import { placeOf } from "./entries.js";

/** The file is not a log at all, or not one that can be read. In a folder, it is skipped. */
export class Unreadable extends BenchError {
  constructor(
    readonly reason: string,
    readonly source: Source,
    readonly corrupt: boolean,
    next?: string,
  ) {
    super("input", reason, { place: placeOf(source), next });
  }
}
