import type { Format, Log } from "./format.js";
import { nameOf } from "./thread.js";
import { isFields } from "./values.js";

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
