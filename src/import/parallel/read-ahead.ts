import { sum } from "../../io/collections.js";
import type { Input } from "../files.js";
import type { ReadLogOptions } from "../format.js";
import type { ReadAlone } from "./read-alone.js";
import { workerCount, WorkerThread } from "./thread.js";

/** A smaller file is read sooner than it is handed over, and a larger one would take too much memory. */
const FILE_BYTES = { least: 2 ** 13, most: 2 ** 24 };
/** Less than this on disk does not repay the start of a thread. */
const LEAST_BYTES_IN_ALL = 2 ** 22;
/** About as much is read in the time that a thread takes to start. */
const START_BYTES = 2 ** 19;
const AHEAD = { files: 48, bytes: 2 ** 25 };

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
  const workers = Array.from({ length: count }, () => ({
    thread: new WorkerThread<Input, ReadAlone | undefined>("file-worker.js", { format, map, dateOrder, strict }, 32),
    load: START_BYTES,
  }));
  const sent = new Map<Input, Promise<ReadAlone | undefined>>();
  let [next, ownLoad, bytesAhead] = [0, 0, 0];
  /** A file goes to a worker that should finish it before this thread asks for it, so that this one seldom waits. */
  const assign = (input: Input): void => {
    const isFree = ({ thread, load }: (typeof workers)[number]): boolean =>
      !thread.hasFailed && load + input.bytes <= ownLoad;
    const worker = isWorthSending(input) ? workers.find(isFree) : undefined;
    // What no worker could have taken does not put this thread behind them.
    if (!worker) return void (ownLoad += isWorthSending(input) ? input.bytes : 0);
    worker.load += input.bytes;
    sent.set(
      input,
      worker.thread.ask(input).catch(() => undefined),
    );
  };
  try {
    for (const [index, input] of inputs.entries()) {
      for (
        let later = inputs[next];
        later && (next <= index || (next < index + AHEAD.files && bytesAhead < AHEAD.bytes));
        later = inputs[++next]
      ) {
        bytesAhead += later.bytes;
        assign(later);
      }
      yield [input, await sent.get(input)];
      sent.delete(input);
      bytesAhead -= input.bytes;
    }
  } finally {
    await Promise.all(workers.map(({ thread }) => thread.stop()));
  }
}
