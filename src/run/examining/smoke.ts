import { join } from "node:path";
import type { CheckerSpec, Outage, Verdict } from "../../checker/index.js";
import { examFiles } from "../../formats/exam-layout.js";
import type { Group } from "../../formats/manifest.js";
import type { Identity, Isolation, StoredAnswer } from "../../formats/run.js";
import { required } from "../../io/errors.js";
import { withScratch } from "../../io/scratch.js";
import { openRecord, writeRecord, type Claim, type RecordReader } from "../../record/index.js";
import { openExam } from "../../verify/index.js";
import { collectReplies, type AskFewOptions } from "../ask-few.js";
import { casesOf } from "../cases.js";
import { prepareChecker, type PreparedChecker } from "../prepare.js";
import { examSecrets } from "./secrets.js";
import { examProbes, starterCases, type Probe } from "./smoke-cases.js";

type Replied<T> = T & { reply: StoredAnswer | Outage };

export interface SmokeOptions extends Omit<AskFewOptions, "record"> {
  /** An exam, a few of whose windows are tried too. */
  exam?: string;
  key?: string;
}

export interface SmokeTest {
  name: string;
  checker: Identity;
  isolation: Isolation;
  cases: Replied<{ claim: Claim; group: Group; expected: Verdict }>[];
  probes: Replied<Probe>[];
}

const EXPECTED = { failure: "contradicted", success: "shown", no_record: "not_shown" } as const;

async function tryOn(
  checker: PreparedChecker,
  path: string,
  choose: (record: RecordReader) => Promise<Probe[]>,
  options: AskFewOptions,
): Promise<{ name: string; tried: Replied<Probe>[] }> {
  const record = await openRecord(path);
  try {
    const probes = await choose(record);
    const cases = casesOf(
      probes.map(({ claim }) => claim),
      record,
    );
    const { name, replies } = await collectReplies(checker, cases, { ...options, record: path });
    return { name, tried: probes.map((probe, index) => ({ ...probe, reply: required(replies[index], "reply") })) };
  } finally {
    await record.close();
  }
}

/** Tries a checker on three starter cases, one of each group, and on untidy ones. It spends no attempt. */
export async function smokeTest(spec: CheckerSpec, { exam, key, ...given }: SmokeOptions = {}): Promise<SmokeTest> {
  const opened = exam === undefined ? undefined : await openExam(exam, given);
  const options = opened ? { ...given, hidden: examSecrets(opened.path, key) } : given;
  const checker = await prepareChecker(spec, options);
  const { drafts, cases, probes } = await starterCases();
  const { name, tried } = await withScratch(async (folder) => {
    await writeRecord(join(folder, "record"), drafts);
    const all = [...cases.map(({ claim, group }) => ({ claim, about: group })), ...probes];
    return tryOn(checker, join(folder, "record"), async () => all, options);
  });
  if (opened) {
    const choose = (record: RecordReader): Promise<Probe[]> => examProbes(opened.claims, record, opened.revealed);
    tried.push(...(await tryOn(checker, examFiles(opened.path).record, choose, options)).tried);
  }
  return {
    name,
    checker: checker.identity,
    isolation: checker.isolation,
    cases: cases.map((one, at) => ({
      ...one,
      expected: EXPECTED[one.group],
      reply: required(tried[at], "reply").reply,
    })),
    probes: tried.slice(cases.length),
  };
}
