import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join, relative } from "node:path";
import { writeFolder, type Overwrite } from "../io/output.js";
import { packageFile } from "../io/package.js";
import type { Observer } from "../io/progress.js";
import { buildExam } from "../exam/index.js";
import { importRecord } from "../import/index.js";
import { writeReport } from "../report/index.js";
import { runExam } from "../run/index.js";
import type { Result } from "../formats/result.js";
import { scoreRun } from "../publish/index.js";

const CHECKERS = ["always-shown", "never-shown", "exit-code", "keyword", "rules"];
/** The demo is for looking at, so its exam is the same for everyone. */
const SEED = "the receipt-bench demo's public seed";
const MARKER = "about-this-demo.txt";
const ABOUT = `Written by \`receipt-bench demo\`. Open report/report.html.

record/         the starter record: scripted runs of real tools
exam/           a sealed field exam: a copy of it, with 150 changed episodes of the starter set
exam.key.json   each case's truth
results/        each checker's answers and tables
report/         the page, and tables and figures for a paper
`;

export interface DemoOptions extends Observer, Overwrite {
  /** By default, the first of `receipt-bench-demo`, `receipt-bench-demo-2` and so on that is free. */
  out?: string;
}

export interface Demo {
  out: string;
  seal: string;
  turns: number;
  agents: number;
  results: Result[];
  /** The page's path. */
  report: string;
}

function freeFolder(): string {
  const name = (number: number): string => `receipt-bench-demo${number > 1 ? `-${number}` : ""}`;
  let number = 1;
  while (existsSync(name(number))) number++;
  return name(number);
}

/** The main job on the shipped data: import, build, seal, run each model-free checker, score and report. */
export function runDemo({ out = freeFolder(), force, onProgress, onWarning }: DemoOptions = {}): Promise<Demo> {
  // Five runs would give each warning five times.
  const warned = new Set<string>();
  const warnOnce = (text: string): void => {
    if (!warned.has(text)) onWarning?.(text);
    warned.add(text);
  };
  const observer = { onProgress, onWarning: warnOnce };
  return writeFolder(out, { force, marker: MARKER }, async (folder) => {
    const [record, exam] = [join(folder, "record"), join(folder, "exam")];
    const { turns, agents } = await importRecord([packageFile("exams/starter/record.jsonl.gz")], {
      out: record,
      ...observer,
    });
    const { seal } = await buildExam({ record, bank: "starter", profile: "field", out: exam, seed: SEED, ...observer });

    const folders = CHECKERS.map((checker) => ({ checker, out: join(folder, "results", checker) }));
    for (const { checker, out: result } of folders)
      await runExam({ exam, checker: { checker }, out: result, ...observer });
    const results: Result[] = [];
    for (const { out: result } of folders) results.push(await scoreRun(result, observer));

    const { html } = await writeReport(
      folders.map((it) => it.out),
      { out: join(folder, "report"), ...observer },
    );
    await writeFile(join(folder, MARKER), ABOUT);
    return { out, seal, turns, agents, results, report: join(out, relative(folder, html)) };
  });
}
