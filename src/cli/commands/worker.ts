import { BenchError } from "../../io/errors.js";
import { counted } from "../../io/text.js";
import { serveQueue } from "../../run/index.js";
import { CHECKER_FLAGS, checkerSpec, CONCURRENCY, QUEUE } from "../checker-options.js";
import { defineCommand } from "../command.js";

export default defineCommand({
  usage: "worker",
  description: "Answer the cases that `run --queue` and `audit --queue` send for one checker, until stopped.",
  examples: [
    ["worker --queue redis://127.0.0.1:6379 --checker rules", "Serve the runs of a built-in checker"],
    ["worker --queue redis://127.0.0.1:6379 --checker mine.ts --record exam", "Serve one that reads the whole record"],
  ],
  options: (parser) =>
    parser.options(CHECKER_FLAGS).options({
      queue: { ...QUEUE, demandOption: true, describe: "redis://HOST:PORT" },
      record: { type: "string", requiresArg: true, describe: "A copy of the exam or record, if the checker reads it" },
      concurrency: { ...CONCURRENCY, describe: "How many cases to answer at once" },
    }),
  async run(args, { onProgress, onWarning, note, interruptible }) {
    if (args.timeout !== undefined) throw new BenchError("usage", "the run sets --timeout, for all of its workers");
    const worker = await serveQueue({
      queue: args.queue,
      checker: checkerSpec(args),
      record: args.record,
      concurrency: args.concurrency,
      signal: interruptible(),
      onProgress,
      onWarning,
      onReady: ({ name, checker, isolation }) =>
        note(`Serving ${name} (identity ${checker.sha256.slice(0, 12)}, isolation: ${isolation}). Ctrl-C stops it.`),
    });
    return { json: worker, text: `Answered ${counted(worker.answered, "case")}.` };
  },
});
