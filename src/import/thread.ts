import type { Source } from "../record/index.js";
import type { Run } from "./run.js";
import type { Fields } from "./values.js";

/** One agent's part of a log. */
export interface Thread {
  run: Run;
  /** The parts of its name. With no session, a hash of the run is added. */
  labels: (string | undefined)[];
  session: string | undefined;
  /** The log only repeats it from another. */
  replay?: boolean;
}

/** Reads a log that its harness writes one event at a time. */
export interface EventReader {
  /** Gives `false` for what is no event of this format. */
  read(event: Fields, source: Source): boolean;
  threads(): Iterable<Thread>;
  /** Settles what still waited for a later event. */
  finish?(): void;
  /** Lets go of old calls, so that following a log takes level memory. */
  forget?(): void;
}

export function nameOf({ labels }: Pick<Thread, "labels">): string {
  return labels.filter(Boolean).join("/");
}
