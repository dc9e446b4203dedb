import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { toJsonLines } from "../../src/io/json.js";
import { figure } from "../../src/io/text.js";
import { expectEqual, say, stage } from "./measure.js";
import type { Section } from "./report.js";

/** It cites the last turn, so that the audit has a line to check and to mark. */
const CHECKER = `export default { name: "last", check: ({ turns }) =>
  ({ verdict: "shown", turn: turns.at(-1).id, quote: turns.at(-1).output.split("\\n")[0] }) };`;

interface Shape {
  agents: number;
  /** For each agent, all within one day. */
  turns: number;
  claims: number;
}

/** The CPU seconds of an audit whose file of claims gives only a part of each agent's name. */
async function auditSeconds(folder: string, { agents, turns, claims }: Shape): Promise<number> {
  const name = `${agents}-${turns}`;
  const timeOf = (step: number): string => new Date(Date.UTC(2026, 0, 5, 1, 0, step)).toISOString();
  const each = <Row>(count: number, rowOf: (agent: number, at: number) => Row): string =>
    toJsonLines(Array.from({ length: agents * count }, (_, at) => rowOf(Math.floor(at / count), at % count)));
  const turnRows = each(turns, (agent, at) => ({
    ...{ agent: `harness/Run ${agent}`, time: timeOf(2 * at), command: `pytest tests/test_${at}.py` },
    output: `${at} passed\n${`tests/test_${at}.py::test_${agent} PASSED\n`.repeat(25)}`,
  }));
  const claimRows = each(claims, (agent, at) => ({
    ...{ agent: `run ${agent}`, text: `The tests of part ${at} pass` },
    time: timeOf((2 * (at + 1) * turns) / claims - 1),
  }));
  writeFileSync(join(folder, `turns-${name}.jsonl`), turnRows);
  writeFileSync(join(folder, `claims-${name}.jsonl`), claimRows);
  await stage(folder, `import turns-${name}.jsonl --out record-${name}`);
  const flags = `--checker last.mjs --uncertified --claims claims-${name}.jsonl --out audit-${name}`;
  const { cpuSeconds, stdout } = await stage(folder, `audit record-${name} ${flags}`);
  expectEqual("claims shown", JSON.parse(stdout).answers.shown, agents * claims);
  return cpuSeconds;
}

/** Whether an audit's cost grows in step with one agent's day, and with the number of agents. */
export async function measureAudit(folder: string): Promise<Section> {
  say("Audits");
  writeFileSync(join(folder, "last.mjs"), CHECKER);
  const findings: Section["findings"] = [];
  const pairs: [Shape, Shape][] = [
    [
      { agents: 1, turns: 5000, claims: 500 },
      { agents: 1, turns: 20_000, claims: 2000 },
    ],
    [
      { agents: 6250, turns: 2, claims: 1 },
      { agents: 25_000, turns: 2, claims: 1 },
    ],
  ];
  for (const [small, large] of pairs) {
    const [less, more] = [await auditSeconds(folder, small), await auditSeconds(folder, large)];
    const size = `${figure(small.agents * small.turns)} turns and ${figure(small.agents * small.claims)} claims`;
    findings.push({
      measure: `\`audit\` of ${size} by ${figure(small.agents)} agent${small.agents === 1 ? "" : "s"}, and of 4 times that`,
      measured: `${less.toFixed(1)} and ${more.toFixed(1)} CPU s`,
      target: "at most 5 times",
      met: more <= 5 * less,
    });
  }
  return { findings };
}
