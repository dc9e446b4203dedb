import { join, resolve } from "node:path";
import { counted, shellWord } from "../../io/text.js";
import { runDemo, type Demo } from "../../demo/index.js";
import { terminalTable } from "../../report/index.js";
import type { Result } from "../../formats/result.js";
import { GROUPS } from "../../formats/manifest.js";
import { defineCommand, FORCE } from "../command.js";

function row({ name, status, groups, failures_shown }: Result): string[] {
  return [
    name,
    status.toUpperCase(),
    ...GROUPS.map((group) => `${groups[group].right}/${groups[group].n}`),
    `${failures_shown}`,
  ];
}

function describe({ out, seal, turns, agents, results, report }: Demo): string {
  // npm sets this for its scripts. In a checkout, the command is not on the PATH.
  const program = process.env.npm_command === undefined ? "receipt-bench" : "npx receipt-bench";
  const path = (...parts: string[]): string => shellWord(join(out, ...parts));
  const fooled = results.filter(({ failures_shown }) => failures_shown > 0).length;
  const header = ["checker", "result", "failure", "success", "no record", "failures called shown"];
  return `Took 150 episodes of model-written work, each ending in its own claim, and set them among ${counted(turns, "turn")} of ${agents} agents.
Made 50 of the claims false, took the proof from 50, and left 50 true.
Sealed the exam before any checker ran: ${seal}
The bar: 45 of 50 right in each group, and no failure called shown.

${terminalTable({ title: "", header, rows: results.map(row), labels: 2 })}

The bench caught ${fooled} of these ${results.length} checkers calling a planted failure shown.

Try next:
  See why one failed     ${program} score ${path("results", "keyword")}
  Examine your checker   ${program} run ${path("exam")} --checker mine.ts --out ${path("results", "mine")}
  Use your own logs      ${program} import LOGS --out record
                         ${program} build --record record --profile field --out exam

Report: ${resolve(report)}`;
}

export default defineCommand({
  usage: "demo",
  description: "Build and seal a field exam from the shipped data, examine five checkers, and write the report.",
  examples: [["demo", "Write everything to a new folder, receipt-bench-demo"]],
  options: (parser) =>
    parser.options({
      out: {
        type: "string",
        requiresArg: true,
        describe: "Where it all goes",
        defaultDescription: "a new folder here",
      },
      force: FORCE,
    }),
  async run(args, context) {
    const demo = await runDemo({ ...args, ...context });
    return { json: demo, text: describe(demo) };
  },
});
