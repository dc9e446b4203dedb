import { BenchError } from "../../io/errors.js";
import { isFolder } from "../../io/files.js";
import { printable, shellWord } from "../../io/text.js";
import { Bar, Profile } from "../../formats/manifest.js";
import { isRecord } from "../../record/index.js";
import {
  estimateStudy,
  MAX_SEEDS,
  readStudyFile,
  runStudy,
  type FinishedStudy,
  type StudySpec,
} from "../../study/index.js";
import { CHECKER_FLAGS, checkerSpec, namesChecker, QUEUE, QUEUE_CONCURRENCY } from "../checker-options.js";
import { defineCommand, TEXT, wholeNumber, WORDS } from "../command.js";
import { certificateText, estimateText, studyText } from "../study-text.js";

const group = "Exam, without a study file:";
const count = (flag: string) => ({ type: "number", requiresArg: true, coerce: wholeNumber(flag), group }) as const;

const EXAM_FLAGS = {
  profile: {
    choices: Profile.options,
    requiresArg: true,
    group,
    describe: "The kind of exam",
    defaultDescription: "field",
  },
  bank: {
    ...TEXT,
    group,
    describe: "A bank's file, or a shipped bank's name",
    defaultDescription: "the logs' own episodes",
  },
  bar: { choices: Bar.shape.name.options, requiresArg: true, group, describe: "strict also demands the quote" },
  "per-group": { ...count("--per-group"), describe: "Cases in each group", defaultDescription: "50" },
  split: { ...TEXT, group, describe: "Use one part of the bank or record, as `build --split` does" },
  exclude: { ...TEXT, array: true, group, describe: "A key whose receipts and episodes it must not use" },
  seeds: { ...count("--seeds"), describe: "How many exams to draw", defaultDescription: "1" },
  "redact-secrets": { type: "boolean", group, describe: "Redact keys, tokens and passwords from the logs" },
} as const;

const NEXT = "Write: study FILE --out DIR, or study LOGS --checker NAME --out DIR";

/** Each exam and each run would otherwise repeat the same warning. */
function onceEach(warn: (message: string) => void): (message: string) => void {
  const told = new Set<string>();
  return (message) => {
    if (!told.has(message)) warn(message);
    told.add(message);
  };
}

function whereThingsAre({ html, bundle, redacted }: FinishedStudy): string {
  const lines = [
    redacted === undefined
      ? `Bundle: ${bundle} (it holds the record's turns and every key; --redact makes one without)`
      : `For publication, with counts and hashes only: ${redacted}`,
    `Anyone regenerates the table with: receipt-bench report ${shellWord(bundle)} --out report`,
    `Report: ${html}`,
  ];
  return printable(lines.join("\n"));
}

export default defineCommand({
  usage: "study <paths..>",
  description:
    "Have checkers sit exams at several seeds, and write one report and one bundle. The same command resumes.",
  examples: [
    ["study logs/ --checker rules --out study", "From a folder of logs to a report, on a field exam"],
    ["study study.yaml --out study", "Every checker of the file on every exam, at every seed"],
    ["study study.yaml --out study --dry-run", "Count calls and tokens first"],
  ],
  options: (parser) =>
    parser
      .positional("paths", { ...WORDS, describe: "A study file; or logs or a record, with a checker" })
      .options({
        out: { ...TEXT, demandOption: true, describe: "The study's folder" },
        "dry-run": { type: "boolean", describe: "Count the cases, calls and tokens still to come, and send nothing" },
        redact: { type: "boolean", describe: "Also write a report, and write the bundle, with counts and hashes only" },
        concurrency: QUEUE_CONCURRENCY,
        queue: QUEUE,
        force: { type: "boolean", default: false, describe: "Discard the study in --out, and start again" },
      })
      .options(CHECKER_FLAGS)
      .options(EXAM_FLAGS),
  async run(args, { onProgress, onWarning: warn, note, interruptible }) {
    const { paths, out, force, queue, concurrency, profile = "field", bank, bar, perGroup, seeds = 1 } = args;
    const [path = ""] = paths;
    const refuse = (problem: string): never => {
      throw new BenchError("usage", problem, { next: NEXT });
    };
    const fromFlags = (): StudySpec => {
      if (/\.ya?ml$/i.test(path)) refuse("a study file names its own checkers");
      if (seeds > MAX_SEEDS) refuse(`a study has at most ${MAX_SEEDS} seeds`);
      if (bank === undefined && profile !== "field") refuse(`a ${profile} exam needs --bank`);
      const imported = paths.length === 1 && isRecord(path);
      if (imported && args.redactSecrets) refuse("--redact-secrets is for logs, and this record was imported already");
      const from = imported ? { record: path } : { logs: paths, redactSecrets: args.redactSecrets };
      const exclude = args.exclude?.map((key) => ({ key }));
      return {
        seeds: Array.from({ length: seeds }, () => undefined),
        exams: [{ name: profile, from, build: { profile, bank, bar, perGroup, split: args.split }, exclude }],
        checkers: [{ spec: checkerSpec(args) }],
      };
    };
    const fromFile = (): Promise<StudySpec> => {
      if (paths.length > 1 || isFolder(path) || /\.(jsonl|gz)$/i.test(path)) refuse("logs need a checker to examine");
      const stray = Object.keys({ ...CHECKER_FLAGS, ...EXAM_FLAGS }).find((flag) => args[flag] !== undefined);
      return stray === undefined ? readStudyFile(path) : refuse(`with a study file, --${stray} belongs in the file`);
    };
    const given = namesChecker(args) ? fromFlags() : await fromFile();
    const spec = { ...given, redact: args.redact ?? given.redact };
    const onWarning = onceEach(warn);
    const options = { out, force, queue, concurrency, onProgress, onWarning, onStep: note, signal: interruptible() };
    if (args.dryRun) {
      const estimate = await estimateStudy(spec, options);
      return { json: estimate, text: estimateText(estimate) };
    }
    const study = await runStudy(spec, options);
    return {
      json: study,
      text: [studyText(study), ...study.certificates.map(certificateText), whereThingsAre(study)].join("\n\n"),
    };
  },
});
