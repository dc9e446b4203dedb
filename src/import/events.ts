import type { Source } from "../record/rows.js";
import type { Format, Log } from "./format.js";
import type { Run } from "./run.js";
import { isFields, type Fields } from "./values.js";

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

/** A format of events. `title` names its logs in messages, such as `a Codex rollout`. */
export function eventFormat({
  title,
  ...format
}: Omit<Format, "read"> & Required<Pick<Format, "open">> & { title: string }): Format {
  return {
    ...format,
    async *read(log: Log) {
      const reader = format.open(log);
      for await (const entries of log.entries()) {
        for (const { value, source } of entries) {
          if (!isFields(value) || !reader.read(value, source)) log.corrupt(source, `not a line of ${title}`);
        }
      }
      reader.finish?.();
      for (const thread of reader.threads()) {
        const { run, labels, session } = thread;
        yield session ? run.closeAs(nameOf(thread), session, thread) : run.close(labels);
      }
    },
  };
}

/** A set of names, from a text that lists them. */
export function namesIn(text: string): ReadonlySet<unknown> {
  return new Set(text.trim().split(/\s+/));
}
