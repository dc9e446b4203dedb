import type { Command } from "./command.js";

export interface Entry {
  summary: string;
  /** Commands load on demand, so that none pays for another's libraries. */
  load(): Promise<{ default: Command }>;
}

export interface Task {
  title: string;
  commands: Record<string, Entry>;
  examples?: string[];
}

const entry = (summary: string, load: Entry["load"]): Entry => ({ summary, load });

export const TASKS: Task[] = [
  {
    title: "Start here",
    commands: {
      demo: entry("See five checkers sit an exam, on the shipped data", () => import("./commands/demo.js")),
      study: entry("Examine checkers on your own logs, and get a report", () => import("./commands/study.js")),
      audit: entry("Have a checker that passed judge every claim in your logs", () => import("./commands/audit.js")),
    },
    examples: [
      "demo",
      "study logs/ --checker rules --out study",
      "audit RECORD --checker rules --certificate RESULT --out audit",
    ],
  },
  {
    title: "Step by step: turn logs into a record and a bank",
    commands: {
      import: entry("Read transcripts into a record", () => import("./commands/import.js")),
      inspect: entry("Show a record's agents, dates, tools and sample turns", () => import("./commands/inspect.js")),
      mine: entry("Draw candidate receipts or episodes from a record", () => import("./commands/mine.js")),
      label: entry("Turn candidates into a bank", () => import("./commands/label.js")),
      bank: entry("Check a bank, and say how large an exam it fills", () => import("./commands/bank.js")),
    },
  },
  {
    title: "Make an exam",
    commands: {
      build: entry("Plant faults in a copy of a record, and seal it", () => import("./commands/build.js")),
      export: entry("Write what a checker may see, as plain files", () => import("./commands/export.js")),
      power: entry("Say how likely a pass is, and how many cases a bound needs", () => import("./commands/power.js")),
      predict: entry("Seal a prediction before a run", () => import("./commands/predict.js")),
    },
  },
  {
    title: "Examine a checker",
    commands: {
      checkers: entry("List the built-in checkers", () => import("./commands/checkers.js")),
      run: entry("Have a checker sit an exam", () => import("./commands/run.js")),
      worker: entry("Answer cases from a queue, for a run on many machines", () => import("./commands/worker.js")),
      score: entry("Score a run against the key", () => import("./commands/score.js")),
      show: entry("Print one case in full", () => import("./commands/show.js")),
      compare: entry("Test whether results on one exam differ", () => import("./commands/compare.js")),
    },
  },
  {
    title: "Publish, and check what others published",
    commands: {
      report: entry("Write an HTML report, tables and figures", () => import("./commands/report.js")),
      verify: entry("Check an exam's seal or a result's arithmetic", () => import("./commands/verify.js")),
      stamp: entry("Get an RFC 3161 timestamp for an exam or a result", () => import("./commands/stamp.js")),
      reveal: entry("Publish the key with the exam, which spends it", () => import("./commands/reveal.js")),
      erratum: entry("Record a mislabelled case", () => import("./commands/erratum.js")),
      bundle: entry("Pack what a referee needs", () => import("./commands/bundle.js")),
      rerun: entry("Run a result's checker again, and list what changed", () => import("./commands/rerun.js")),
      rebuild: entry("Rebuild an exam from its key and your copy of the data", () => import("./commands/rebuild.js")),
    },
  },
  {
    title: "Go further with real claims",
    commands: {
      review: entry("Label a sample of an audit blind, and correct its rates", () => import("./commands/review.js")),
      ask: entry("Answer one question from a log or a record", () => import("./commands/ask.js")),
      serve: entry("Watch claims and ask questions on a live page", () => import("./commands/serve.js")),
      mcp: entry("Let an agent check a claim, as an MCP server", () => import("./commands/mcp.js")),
      hook: entry("Be a Stop hook for Claude Code or Codex", () => import("./commands/hook.js")),
    },
  },
  {
    title: 'Examine the word "done" itself',
    commands: {
      triplets: entry(
        "Test a model on checks that passed, failed or never ran",
        () => import("./commands/triplets.js"),
      ),
      standard: entry("Check claims against an evidence standard", () => import("./commands/standard.js")),
    },
  },
];

export const COMMANDS = new Map(TASKS.flatMap(({ commands }) => Object.entries(commands)));

export function overview(): string {
  const sections = TASKS.map(({ title, commands, examples = [] }) => [
    title,
    ...Object.entries(commands).map(([name, { summary }]) => `  ${name.padEnd(10)}${summary}`),
    ...examples.map((example) => `  $ receipt-bench ${example}`),
  ]);
  const closing = [
    "`receipt-bench COMMAND --help` gives its options and examples. --json prints one JSON document.",
    "Exit codes: 0 fine or passed, 1 a finding, 2 bad usage or input, 3 incomplete (the same command resumes).",
  ];
  const opening = ['receipt-bench: sealed exams for the checkers that judge an agent\'s "done"'];
  return [opening, ...sections, closing].map((lines) => lines.join("\n")).join("\n\n");
}
