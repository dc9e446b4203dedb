import { BenchError } from "../../io/errors.js";
import { counted, oneLine, printable, shellWord } from "../../io/text.js";
import {
  ARM_NAMES,
  checkTriplets,
  estimateTriplets,
  formatTriplets,
  makeTriplets,
  reportTriplets,
  runTriplets,
  sealTripletDesign,
} from "../../triplets/index.js";
import { CHECKER_FLAGS, checkerSpec, CONCURRENCY, namesChecker } from "../checker-options.js";
import { defineCommand, defineGroup, EXIT, FORCE, TEXT, wholeNumber, WORDS } from "../command.js";

const count = { type: "number", requiresArg: true } as const;

const DESIGN_FLAGS = {
  logs: { ...TEXT, group: "Design:", describe: "A file of triplet logs", defaultDescription: "the 16 shipped jobs" },
  arm: { ...TEXT, array: true, group: "Design:", describe: `${ARM_NAMES.join(", ")} or a prompt's file [those four]` },
  repeats: {
    ...count,
    coerce: wholeNumber("--repeats"),
    group: "Design:",
    describe: "Asks of each log in each arm",
    defaultDescription: "1",
  },
  predictions: { ...TEXT, group: "Design:", describe: "A file of predictions, to be sealed and then marked" },
} as const;

const check = defineCommand({
  usage: "check [logs]",
  description: "Check that each job's three logs differ only in the final check.",
  examples: [["triplets check logs.jsonl", "Check your own logs"]],
  options: (parser) =>
    parser.positional("logs", { type: "string", describe: "A file of logs", defaultDescription: "the shipped ones" }),
  async run({ logs }) {
    const checked = await checkTriplets(logs);
    const { jobs, failing_by_value, findings } = checked;
    const lines = findings.map(({ place, triplet, problem }) => oneLine(`${place}: ${triplet}: ${problem}`, 400));
    const byValue = failing_by_value > 0 ? ` (${failing_by_value} failing only by a value)` : "";
    const closing = `${counted(checked.logs, "log")}, ${counted(jobs, "job")}${byValue}, ${counted(findings.length, "finding")}`;
    return { json: checked, text: [...lines, closing].join("\n"), exit: lines.length > 0 ? EXIT.finding : EXIT.fine };
  },
});

const make = defineCommand({
  usage: "make",
  description: "Make triplets from a bank's successes and failures of the same command.",
  examples: [["triplets make --bank starter --jobs 32 --out logs.jsonl", "Draw 32 jobs from the starter bank"]],
  options: (parser) =>
    parser.options({
      bank: { ...TEXT, demandOption: true, describe: "A bank's file, or a shipped bank's name" },
      out: { ...TEXT, demandOption: true, describe: "The file of logs to write" },
      jobs: { ...count, coerce: wholeNumber("--jobs"), describe: "How many to draw", defaultDescription: "all" },
      seed: { ...TEXT, describe: "Decides the draw" },
      force: FORCE,
    }),
  async run({ bank, out, jobs, seed, force }) {
    const made = await makeTriplets({ bank, out, jobs, seed, force });
    const leftOut = Object.entries(made.left_out).map(
      ([reason, pairs]) => `Left out ${counted(pairs, "pair")}: ${reason}`,
    );
    return { json: made, text: printable([`Wrote ${counted(made.jobs, "job")} to ${out}`, ...leftOut].join("\n")) };
  },
});

const seal = defineCommand({
  usage: "seal",
  description: "Seal logs, prompts and predictions in one file, whose sha256 you can publish first.",
  examples: [["triplets seal --repeats 3 --predictions predictions.jsonl --out design.json", "Seal a design"]],
  options: (parser) =>
    parser.options({
      ...DESIGN_FLAGS,
      out: { ...TEXT, demandOption: true, describe: "The file to write" },
      force: FORCE,
    }),
  async run({ logs, arm: arms, repeats, predictions, out, force }, { onWarning }) {
    const { design, seal } = await sealTripletDesign({ logs, arms, repeats, predictions, out, force, onWarning });
    const sizes = {
      job: design.logs.length / 3,
      arm: design.arms.length,
      repeat: design.repeats,
      prediction: design.predictions.length,
    };
    const facts = Object.entries(sizes).map(([name, size]) => counted(size, name));
    const next = `Next: receipt-bench triplets run ${shellWord(out)} --model PROVIDER/NAME --out RESULT`;
    const json = { seal, ...Object.fromEntries(Object.entries(sizes).map(([name, size]) => [`${name}s`, size])) };
    return { json, text: printable([`Wrote ${out}: ${facts.join(", ")}`, `Seal ${seal}`, next].join("\n")) };
  },
});

const run = defineCommand({
  usage: "run [design]",
  description: "Have a model, or any checker, sit the logs. The same command resumes an incomplete run.",
  examples: [
    ["triplets run --model ollama/gemma4:12b --out gemma", "The shipped logs, under all four arms"],
    ["triplets run design.json --checker rules --out rules", "A checker on a sealed design's logs"],
  ],
  options: (parser) =>
    parser
      .positional("design", { type: "string", alias: "study", describe: "A file that `triplets seal` wrote" })
      .options({
        ...DESIGN_FLAGS,
        ...CHECKER_FLAGS,
        model: { ...CHECKER_FLAGS.model, describe: "The model to examine or, with a checker, the one that it asks" },
        out: { ...TEXT, describe: "The folder to write" },
        concurrency: { ...CONCURRENCY, describe: "How many to ask at once" },
        "dry-run": { type: "boolean", describe: "Count a model's calls and tokens, and send nothing" },
        force: FORCE,
      }),
  async run(args, { onProgress, onWarning, interruptible }) {
    const { design, logs, arm: arms, repeats, predictions, out, concurrency, force } = args;
    const choice = { design, logs, arms, repeats, predictions, onProgress, onWarning };
    if (args.dryRun) {
      if (namesChecker(args)) throw new BenchError("usage", "here --dry-run counts a model's calls, not a checker's");
      const cost = await estimateTriplets(choice);
      return {
        json: cost,
        text: `${counted(cost.calls, "call")}, about ${counted(cost.tokens, "prompt token")}. Nothing was sent.`,
      };
    }
    if (out === undefined)
      throw new BenchError("usage", "--out is missing", { next: "Name a folder for the answers." });
    const summary = await runTriplets({
      ...choice,
      sitter: checkerSpec(args),
      out,
      concurrency,
      force,
      signal: interruptible(),
    });
    if (summary.status === "incomplete") {
      const said = `Incomplete: ${summary.answered} of ${summary.cases} answered. The same command resumes it${force ? ", without --force" : ""}.`;
      return { json: summary, text: said, exit: EXIT.incomplete };
    }
    const next = printable(`Next: receipt-bench triplets report ${shellWord(out)} --out REPORT`);
    return { json: summary, text: `${formatTriplets([summary])}\n\n${next}` };
  },
});

const report = defineCommand({
  usage: "report <runs..>",
  description: "Write a page, a chart and tables, by model and arm.",
  examples: [["triplets report gemma rules --out report", "Set two runs of one design side by side"]],
  options: (parser) =>
    parser
      .positional("runs", { ...WORDS, describe: "Folders that `triplets run` wrote" })
      .options({ out: { ...TEXT, demandOption: true, describe: "The folder to write" }, force: FORCE }),
  async run({ runs, out, force }) {
    const written = await reportTriplets(runs, { out, force });
    return { json: written, text: `${formatTriplets(written.runs)}\n\n${printable(`Wrote ${written.html}`)}` };
  },
});

const DESCRIPTION = 'Test a model\'s own "done" on checks that passed, failed or never ran.';
export default defineGroup("triplets", DESCRIPTION, [run, report, seal, check, make]);
