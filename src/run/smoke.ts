import { join } from "node:path";
import { z } from "zod";
import { required } from "../io/errors.js";
import { readJsonLines } from "../io/json.js";
import { packageFile } from "../io/package.js";
import { withScratch } from "../io/scratch.js";
import type { Outage, Verdict } from "../checker/contract.js";
import { openRecord } from "../record/open.js";
import type { Claim, Draft } from "../record/rows.js";
import { formatTime, MINUTE } from "../record/time.js";
import { writeRecord } from "../record/write.js";
import { GROUPS, type Group } from "../formats/manifest.js";
import { collectReplies, type AskFewOptions } from "./ask-few.js";
import { casesOf } from "./ask.js";
import { prepareChecker } from "./prepare.js";
import type { CheckerSpec } from "../checker/spec.js";
import type { Identity, Isolation, StoredAnswer } from "../formats/run.js";

export interface SmokeTest {
  name: string;
  checker: Identity;
  isolation: Isolation;
  cases: { claim: Claim; group: Group; expected: Verdict; reply: StoredAnswer | Outage }[];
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

const EXPECTED = { failure: "contradicted", success: "shown", no_record: "not_shown" } as const;
const START = Date.UTC(2026, 0, 5, 9) * 1000;
const AGENT = "smoke-agent";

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

/** Tries a checker on three starter cases, one of each group. It needs no exam and spends no attempt. */
export async function smokeTest(spec: CheckerSpec, options: Omit<AskFewOptions, "record"> = {}): Promise<SmokeTest> {
  const checker = await prepareChecker(spec, options);
  const receipts = await starterReceipts();
  const drafts = receipts.slice(0, 2).map(({ command, output, exit_code }, index): Draft => {
    const micros = START + index * MINUTE;
    return { type: "turn", agent: AGENT, command, output, exit_code, micros, source: { file: "starter" } };
  });
  const claims = receipts.map(({ claim, objects }, index): Claim => {
    const text = claim.replaceAll("{object}", () => objects[0] ?? "");
    return { id: `smoke-${index + 1}`, agent: AGENT, time: formatTime(START + (10 + index) * MINUTE), text };
  });
  return withScratch(async (folder) => {
    const path = join(folder, "record");
    await writeRecord(path, drafts);
    const record = await openRecord(path);
    const asking = collectReplies(checker, casesOf(claims, record), { ...options, record: path });
    const { name, replies } = await asking.finally(() => record.close());
    const cases = GROUPS.map((group, index) => {
      const [claim, reply] = [required(claims[index], "claim"), required(replies[index], "reply")];
      return { claim, group, expected: EXPECTED[group], reply };
    });
    return { name, checker: checker.identity, isolation: checker.isolation, cases };
  });
}
