import { sum } from "../../io/collections.js";
import type { Input } from "../files.js";
import type { ReadLogOptions } from "../format.js";
import type { ReadAlone } from "./read-alone.js";
import { workerCount, WorkerThread } from "./thread.js";

/** A smaller file is read sooner than it is handed over, and a larger one would take too much memory. */
const FILE_BYTES = { least: 2 ** 13, most: 2 ** 24 };
/** Less than this on disk does not repay the start of a thread. */
const LEAST_BYTES_IN_ALL = 2 ** 22;
const AHEAD = { files: 24, bytes: 2 ** 25 };

const isWorthSending = ({ paths, bytes }: Input): boolean =>
  paths.length === 1 && bytes >= FILE_BYTES.least && bytes <= FILE_BYTES.most;

/** Each input in order, with what another thread read of it, if one did. The caller reads the others itself. */
export async function* readAhead(
  inputs: readonly Input[],
  options: ReadLogOptions,
): AsyncGenerator<[Input, ReadAlone?]> {
  const { format, map, dateOrder, strict } = options;
  const sizes = inputs.filter(isWorthSending).map(({ bytes }) => bytes);
  const count = sum(sizes) < LEAST_BYTES_IN_ALL ? 0 : Math.min(workerCount(), sizes.length - 1);
  const threads = Array.from(
    { length: count },
    () => new WorkerThread<Input, ReadAlone | undefined>("file-worker.js", { format, map, dateOrder, strict }, 32),
  );
  const sent = new Map<Input, Promise<ReadAlone | undefined>>();
  let [next, turn, bytesAhead] = [0, 0, 0];
  try {
    for (const [index, input] of inputs.entries()) {
      for (
        let later = inputs[next];
        later && (next <= index || (next < index + AHEAD.files && bytesAhead < AHEAD.bytes));
        later = inputs[++next]
      ) {
        bytesAhead += later.bytes;
        // The threads take turns, and this one goes first.
        const thread = isWorthSending(later) ? threads[(turn++ % (count + 1)) - 1] : undefined;
        if (thread && !thread.hasFailed)
          sent.set(
            later,
            thread.ask(later).catch(() => undefined),
          );
      }
      yield [input, await sent.get(input)];
      sent.delete(input);
      bytesAhead -= input.bytes;
    }
  } finally {
    await Promise.all(threads.map((thread) => thread.stop()));
  }
}
