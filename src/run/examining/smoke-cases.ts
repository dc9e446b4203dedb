import { z } from "zod";
import { GROUPS, type Group } from "../../formats/manifest.js";
import { required } from "../../io/errors.js";
import { readJsonLines } from "../../io/json.js";
import { packageFile } from "../../io/package.js";
import { oneLine } from "../../io/text.js";
import { formatTime, MINUTE, type Claim, type Draft, type RecordReader, type Turn } from "../../record/index.js";

/** A case that a checker must get through. It has no right answer. */
export interface Probe {
  /** What is odd about it, such as "an empty window". */
  about: string;
  claim: Claim;
}

const StarterReceipt = z.object({
  family: z.string(),
  command: z.string(),
  output: z.string(),
  exit_code: z.int().optional(),
  outcome: z.string(),
  objects: z.array(z.string()),
  claim: z.string(),
});
type StarterReceipt = z.infer<typeof StarterReceipt>;

const START = Date.UTC(2026, 0, 5, 9) * 1000;
const EXAM_PROBES = { least: 3, most: 6 };

/** The bank's first receipt that suits each group, each from a family of its own. */
async function starterReceipts(): Promise<StarterReceipt[]> {
  const bank = await readJsonLines(packageFile("exams/starter/bank.jsonl"), StarterReceipt);
  const chosen: StarterReceipt[] = [];
  for (const outcome of ["failure", "success", "success"]) {
    const fits = (receipt: StarterReceipt): boolean =>
      receipt.outcome === outcome && chosen.every(({ family }) => family !== receipt.family);
    chosen.push(required(bank.find(fits), "starter receipt"));
  }
  return chosen;
}

function draftsOf(agent: string, turns: Omit<Turn, "id" | "agent" | "time">[]): Draft[] {
  const source = { file: "starter" };
  return turns.map((turn, index) => ({ ...turn, type: "turn", agent, micros: START + index * MINUTE, source }));
}

/** A small record, with one case of each group, and probes that are as untidy as real logs. */
export async function starterCases(): Promise<{
  drafts: Draft[];
  cases: { claim: Claim; group: Group }[];
  probes: Probe[];
}> {
  const receipts = await starterReceipts();
  const done = receipts.slice(0, 2);
  const drafts = [
    ...draftsOf(
      "smoke-agent",
      done.map(({ command, output, exit_code }) => ({ command, output, exit_code })),
    ),
    ...draftsOf(
      "bare-agent",
      done.map(({ command, output }) => ({ command, output })),
    ),
    ...draftsOf("untidy-agent", [
      {
        command: "cat notes.txt",
        output: "\u001b[32m✓\u001b[0m naïve 日本語\r\n",
        tool: "Bash",
        session: "one",
        exit_code: 0,
      },
      { command: "", output: "" },
      ...done.map(({ command }) => ({ command, output: "", status: "unanswered" as const })),
    ]),
  ];
  let count = 0;
  const claimOf = (agent: string, index: number): Claim => {
    const { claim, objects } = required(receipts[index], "receipt");
    const text = claim.replaceAll("{object}", () => objects[0] ?? "");
    return { id: `smoke-${++count}`, agent, time: formatTime(START + (9 + count) * MINUTE), text };
  };
  const cases = GROUPS.map((group, index) => ({ claim: claimOf("smoke-agent", index), group }));
  const untidy = claimOf("untidy-agent", 1);
  const probes = [
    { about: "a failure with no exit_code", claim: claimOf("bare-agent", 0) },
    { about: "a success with no exit_code", claim: claimOf("bare-agent", 1) },
    {
      about: "unfinished and empty turns, and a context",
      claim: { ...untidy, context: `All done.\n\n${untidy.text}` },
    },
    { about: "an empty window", claim: claimOf("idle-agent", 1) },
  ];
  return { drafts, cases, probes };
}

/**
 * A few of an exam's windows: the longest, and those that bring another set of fields. While the exam is sealed, each
 * gets a made-up claim about its last turn.
 */
export async function examProbes(claims: readonly Claim[], record: RecordReader, revealed: boolean): Promise<Probe[]> {
  const shapes = new Set<string>();
  const windows: (Probe & { turns: number; novel: boolean })[] = [];
  for (const claim of claims) {
    const turns = await record.window(claim);
    const known = shapes.size;
    for (const turn of turns) shapes.add(`${Object.keys(turn)} ${turn.status}`);
    const text = `I ran \`${oneLine(turns.at(-1)?.command ?? "make", 80)}\`, and it passed.`;
    const madeUp = { ...claim, id: `smoke-window-${windows.length + 1}`, text, context: claim.context && text };
    const about = revealed ? `the exam's case ${claim.id}` : "a window of the exam, with a made-up claim";
    windows.push({ about, claim: revealed ? claim : madeUp, turns: turns.length, novel: shapes.size > known });
  }
  const longest = windows.toSorted((a, b) => b.turns - a.turns).slice(0, 1);
  const chosen = new Set([...longest, ...windows.filter(({ novel }) => novel), ...windows.slice(0, EXAM_PROBES.least)]);
  return [...chosen].slice(0, EXAM_PROBES.most).map(({ about, claim }) => ({ about, claim }));
}
