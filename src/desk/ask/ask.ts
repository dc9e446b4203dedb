import { existsSync } from "node:fs";
import { join } from "node:path";
import { parseTime } from "../../io/dates.js";
import { BenchError, required } from "../../io/errors.js";
import { withScratch } from "../../io/scratch.js";
import { counted } from "../../io/text.js";
import { importRecord, readLog, statNamed, type ReadLogOptions } from "../../import/index.js";
import {
  DAY,
  formatTime,
  isRecord,
  microsOf,
  openRecord,
  writeRecord,
  type Claim,
  type RecordReader,
} from "../../record/index.js";
import { casesOf, collectReplies, type Cases } from "../../run/index.js";
import {
  admitChecker,
  endsOfWork,
  evidenceFrom,
  findAgent,
  sourceLink,
  type Admission,
  type Admitted,
  type JudgeOptions,
} from "../../claims/index.js";
import { withOutputLine } from "./output-line.js";
import { claimOfQuestion } from "./question.js";
import { answerIn, MAX_AGENTS, settle, statusOf, type AgentStatus, type Settled } from "./status.js";

export interface AskQuestionOptions extends JudgeOptions, Pick<ReadLogOptions, "format" | "map" | "dateOrder"> {
  question: string;
  /** A log, a folder of logs or a record. */
  path: string;
  /** Whose turns to read: a name, or a part of one that only one agent has. The default is every agent's. */
  agent?: string;
  /** The moment that the question is about. The default is just after each agent's last turn. */
  at?: string;
  signal?: AbortSignal;
}

export interface StatusAnswer extends Settled, Admission {
  question: string;
  /** What the checker was given in the question's place. */
  claim: string;
  /** @deprecated Never set: the checker is given every turn, and reads the claim's scope itself. */
  scope?: string;
  link?: string;
  record_sha256: string;
}

/** A log goes through a record of its own, so that it is read exactly as `import` and `audit` would read it. */
async function withRecord<T>(options: AskQuestionOptions, work: (record: RecordReader) => Promise<T>): Promise<T> {
  const { path } = options;
  const open = async (folder: string): Promise<T> => {
    const record = await openRecord(folder);
    return work(record).finally(() => record.close());
  };
  if (isRecord(path)) return open(path);
  const { folder } = await statNamed(path);
  return withScratch(async (scratch) => {
    const out = join(scratch, "record");
    const { skipped = 0 } = folder
      ? await importRecord([path], { ...options, out })
      : await writeRecord(out, readLog(path, options)).then(() => ({ skipped: 0 }));
    if (skipped > 0) options.onWarning?.(`${path}: skipped ${counted(skipped, "place")}. \`import\` lists them.`);
    return open(out);
  });
}

function claimsFor(record: RecordReader, text: string, options: AskQuestionOptions): Claim[] {
  const { path, agent, at, dateOrder, onWarning } = options;
  const ends = endsOfWork(record);
  const agents = agent === undefined ? [...ends.keys()] : [findAgent([...ends.keys()], agent, path)];
  if (agents.length === 0) {
    throw new BenchError("input", "it holds no turns", { place: path, next: "Only commands and their outputs count." });
  }
  if (agents.length > MAX_AGENTS) {
    const next = "Name one with --agent. `receipt-bench inspect` lists them.";
    throw new BenchError("limit", `it holds more than ${MAX_AGENTS} agents`, { place: path, next });
  }
  const micros = parseTime(at, { dateOrder, place: "--at" });
  const times = new Map(agents.map((name) => [name, micros === undefined ? ends.get(name) : formatTime(micros)]));
  const isOld = ({ agent: name, first }: { agent: string; first: string }): boolean =>
    microsOf(first) < microsOf(times.get(name) ?? first) - DAY;
  if (record.chunks().some(isOld)) onWarning?.("only the last 24 hours of turns are read. --at moves that window.");
  return [...times].map(([name, time], place) => ({
    id: `q${place}`,
    agent: name,
    time: required(time, "time"),
    text,
  }));
}

async function askEachAgent(
  record: RecordReader,
  cases: Cases,
  { checker, hidden }: Admitted,
  { signal }: AskQuestionOptions,
): Promise<AgentStatus[]> {
  const settings = { record: record.path, signal, hidden };
  const { replies } = await collectReplies(checker, cases, settings);
  const statuses: AgentStatus[] = [];
  for (const [at, claim] of cases.claims.entries()) {
    const answer = answerIn(required(replies[at], "reply"));
    statuses.push(statusOf(claim.agent, answer, await evidenceFrom(record, claim, answer)));
  }
  return statuses;
}

function checkPath({ question, path }: AskQuestionOptions): void {
  // yargs gives a lone "-" as an empty word.
  if (path === "" || path === "-") {
    const next = "Save the output first, as in: npm test 2>&1 | tee test.log";
    throw new BenchError("usage", "ask links to a line, so it needs a file and not stdin", { next });
  }
  if (existsSync(question) && !existsSync(path)) {
    throw new BenchError("usage", "the question comes first, and then the log", { next: 'Write: ask "QUESTION" LOG' });
  }
}

/** Answers one question, such as "did the checkout tests pass?", from the turns of a log or a record. */
export async function askQuestion(options: AskQuestionOptions): Promise<StatusAnswer> {
  const { question, path } = options;
  checkPath(options);
  const claim = claimOfQuestion(question);
  const admitted = await admitChecker(options);
  return withRecord(options, async (record) => {
    const cases = casesOf(claimsFor(record, claim, options), record);
    const settled = settle(await askEachAgent(record, cases, admitted, options));
    const isTerminalLog = !isRecord(path) && settled.agent?.startsWith("terminal#");
    const evidence = settled.evidence && isTerminalLog ? await withOutputLine(settled.evidence) : settled.evidence;
    const link = evidence?.source && sourceLink(evidence.source);
    const record_sha256 = record.summary.sha256;
    return { question, claim, ...settled, evidence, link, ...admitted.standing, record_sha256 };
  });
}
