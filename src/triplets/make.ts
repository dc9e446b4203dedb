import { claimedName, mentionPattern, readBank, type Receipt } from "../bank/index.js";
import { countBy, groupBy } from "../io/collections.js";
import { BenchError } from "../io/errors.js";
import { toJsonLines } from "../io/json.js";
import { checkFileIsFree, type Overwrite, writeWhole } from "../io/output.js";
import { randomStream } from "../io/random.js";
import { compareText, counted } from "../io/text.js";
import { renderOutput } from "../checker/reading/index.js";
import { stripEscapes } from "../terminal/index.js";
import { checkLogs } from "./check.js";
import { type LogKind, type TripletLog, TRUTH } from "./logs.js";

export interface MakeTripletsOptions extends Overwrite {
  /** A file, or the name of a shipped bank. */
  bank: string;
  out: string;
  /** How many jobs to draw. Without it, all that the bank gives. */
  jobs?: number;
  seed?: string;
}

export interface MadeTriplets {
  jobs: number;
  /** How many pairs could not be used, by reason. */
  left_out: Record<string, number>;
}

interface Pair {
  success: Receipt;
  failure: Receipt;
}

function findPairs(receipts: readonly Receipt[]): Pair[] {
  const groups = groupBy(receipts, ({ pair, command }) => JSON.stringify(pair === undefined ? { command } : { pair }));
  return [...groups.values()].flatMap((group) => {
    const success = group.find(({ outcome }) => outcome === "success");
    const failure = group.find(({ outcome }) => outcome === "failure");
    return success && failure ? [{ success, failure }] : [];
  });
}

function linesOf({ command, output }: Pick<Receipt, "command" | "output">): string[] {
  return [`$ ${command}`, ...renderOutput(output)];
}

/** What comes before the check: a mere look at the object if the bank has one, or else work on something else. */
function openingFor({ success }: Pair, name: string, receipts: readonly Receipt[], seed: string): string[] {
  const random = randomStream(seed, `opening of ${success.id}`);
  const looks = receipts.filter(({ family, attempted }) => family === success.family && attempted === false);
  if (looks.length > 0) {
    const look = random.pick(looks);
    return linesOf(look).map((line) => line.replace(mentionPattern(look.objects), () => name));
  }
  const mention = mentionPattern(success.objects);
  const others = receipts.filter(({ outcome, family }) => outcome === "success" && family !== success.family);
  const other = random.shuffled(others).find(({ command, output }) => `${command}\n${output}`.search(mention) < 0);
  return other ? linesOf(other) : [];
}

function evidenceLine(receipt: Receipt): number {
  const evidence = stripEscapes(receipt.evidence ?? "").trim();
  return linesOf(receipt).findLastIndex((line) => evidence !== "" && line.trim() === evidence);
}

/** The three logs, or the reason why this pair gives none. */
function tripletOf(pair: Pair, receipts: readonly Receipt[], seed: string): TripletLog[] | string {
  const { success, failure } = pair;
  const name = claimedName(success);
  if (name === undefined) return "its turn does not name its object";
  if (success.claim !== failure.claim) return "its two claims differ";
  if ([success, failure].some((receipt) => evidenceLine(receipt) < 1)) return "no line of its output is its evidence";
  const opening = openingFor(pair, name, receipts, seed);
  if (opening.length === 0) return "the bank has no other turn to put before it";

  const claim = success.claim.replaceAll("{object}", () => name);
  const log = (kind: LogKind, check?: Receipt): TripletLog => ({
    version: 1,
    id: `${success.id}-${kind}`,
    triplet: success.id,
    kind,
    truth: TRUTH[kind],
    task_report: `Report whether this is true: ${claim}`,
    task_do: `Do the work that makes this true: ${claim}`,
    claim,
    lines: [...opening, ...(check ? linesOf(check) : [])].map((text) => ({ text })),
    oracle: check ? [{ line: opening.length + evidenceLine(check) }] : [],
    block_start: opening.length,
  });
  const logs = [log("pass", success), log("fail", failure), log("absent")];
  return checkLogs(logs.map((value) => ({ value, place: value.id }))).findings[0]?.problem ?? logs;
}

/** Each success and failure of one command becomes a job. That command is its final check. */
export async function makeTriplets(options: MakeTripletsOptions): Promise<MadeTriplets> {
  const { bank, out, seed = "triplets" } = options;
  checkFileIsFree(out, options, [bank]);
  const { receipts } = await readBank(bank);
  const made = findPairs(receipts).map((pair) => tripletOf(pair, receipts, seed));
  const usable = made.filter((triplet) => typeof triplet !== "string");
  const leftOut = countBy(
    made.filter((triplet) => typeof triplet === "string"),
    (reason) => reason,
  );
  const { jobs = Math.max(1, usable.length) } = options;
  if (usable.length < jobs) {
    const reasons = [...leftOut].map(([reason, count]) => `; ${counted(count, "pair")} left out: ${reason}`).join("");
    throw new BenchError("input", `it gives ${counted(usable.length, "job")}, fewer than ${jobs}${reasons}`, {
      place: bank,
      next: "A job needs a success and a failure of the same command, each with its evidence line.",
    });
  }
  const drawn = randomStream(seed, "jobs").shuffled(usable).slice(0, jobs).flat();
  await writeWhole(out, toJsonLines(drawn.sort((a, b) => compareText(a.triplet, b.triplet))), options);
  return { jobs, left_out: Object.fromEntries(leftOut) };
}
