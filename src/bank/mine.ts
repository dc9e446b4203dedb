import { sum } from "../io/collections.js";
import { BenchError } from "../io/errors.js";
import { sha256 } from "../io/hash.js";
import { formatValues, toJsonLines } from "../io/json.js";
import { checkFileIsFree, writeWhole, type Overwrite } from "../io/output.js";
import type { Observer } from "../io/progress.js";
import { newSeed } from "../io/random.js";
import { compareText, counted } from "../io/text.js";
import { stripEscapes } from "../terminal/index.js";
import { openRecord, type RecordReader, type Turn } from "../record/index.js";
import { candidateId, redactTurn, type Candidate } from "./candidate.js";
import { readOperations } from "./families.js";
import type { Operation } from "./operations/operation.js";
import { Pool } from "./pool.js";
import { matchOperation, proposeNames } from "./propose.js";
import { readBank, turnText } from "./read.js";
import { runId } from "./split.js";
import { troubleWord } from "./trouble.js";

export const MINE_DEFAULTS = { perFamily: 400, maxAlike: 3 } as const;
/** Of a command and its output together. It bounds memory, and what a labeller must read. */
export const MAX_TURN_CHARACTERS = 20_000;

export interface MineOptions extends Observer, Overwrite {
  out: string;
  seed?: string;
  /** The most that a family gives: half with a trouble word, and half without. */
  perFamily?: number;
  /** The most that are drawn of turns that differ only in names and numbers. */
  maxAlike?: number;
  /** A file of further families. */
  families?: string;
  /** Banks, by path or by name, whose receipts are left out. */
  exclude?: readonly string[];
}

export interface MineSummary {
  seed: string;
  turns: number;
  candidates: number;
  /** `found` counts the turns that could have been drawn. */
  families: { family: string; found: number; drawn: number; with_trouble: number }[];
  /** Turns of a known operation that could not be drawn, by reason. */
  left_out: Record<string, number>;
  /** In the candidates that were drawn. */
  secrets_redacted: number;
}

interface Found {
  candidate: Candidate;
  place: Pick<Turn, "id" | "agent" | "time">;
  secrets: number;
}

interface Draw {
  found: number;
  calm: Pool<Found>;
  troubled: Pool<Found>;
}

/** The same for two runs that differ only in numbers, hashes, colours, spacing and the order of their lines. */
function fingerprint(text: string): string {
  const numberless = stripEscapes(text).replace(/\b0x[0-9a-f]+|\b(?=[a-f]{0,40}\d)[0-9a-f]{7,}\b|\d+/g, "0");
  const lines = numberless.replace(/([.=_-])\1+/g, "$1").split("\n");
  return sha256([...new Set(lines.map((line) => line.replace(/\s+/g, "")))].filter(Boolean).sort().join("\n"));
}

async function fingerprintsOf(banks: readonly string[]): Promise<Set<string>> {
  const prints = new Set<string>();
  for (const bank of banks) {
    for (const receipt of (await readBank(bank)).receipts) {
      prints.add(fingerprint(turnText((await redactTurn(receipt)).turn)));
    }
  }
  return prints;
}

/** The candidate that a turn of a known operation gives, or the reason why it gives none. */
async function consider(raw: Turn, operations: readonly Operation[], excluded: Set<string>): Promise<Found | string> {
  if (raw.status !== undefined) return "refused, unanswered, interrupted or in the background";
  if (raw.command.length + raw.output.length > MAX_TURN_CHARACTERS) {
    return `longer than ${counted(MAX_TURN_CHARACTERS, "character")}`;
  }
  const { turn, secrets } = await redactTurn(raw);
  if (excluded.size > 0 && excluded.has(fingerprint(turnText(turn)))) return "in an excluded bank";
  const match = matchOperation(turn.command, operations);
  const proposal = match && proposeNames(match, turn);
  if (!match || !proposal) return "no single object with a distinctive name";
  const { id, agent, time, command, output, exit_code, tool } = turn;
  const { family, claim } = match.operation;
  const opening = { ...formatValues("candidate"), id: candidateId(turn), family };
  const proposed = { objects: proposal.objects, claim, trouble: troubleWord(stripEscapes(output)), turn: id };
  const candidate = { ...opening, command, output, exit_code, tool, run: runId(agent), ...proposed };
  return { candidate, place: { id, agent, time }, secrets };
}

async function drawFrom(
  record: RecordReader,
  seed: string,
  options: MineOptions,
): Promise<[Map<string, Draw>, MineSummary["left_out"]]> {
  const { perFamily = MINE_DEFAULTS.perFamily, maxAlike = MINE_DEFAULTS.maxAlike } = options;
  const operations = await readOperations(options.families);
  const excluded = await fingerprintsOf(options.exclude ?? []);
  const draws = new Map<string, Draw>();
  const leftOut: Record<string, number> = {};
  const total = record.summary.turns;
  let done = 0;
  for await (const turn of record.turns()) {
    if (++done % 1000 === 0 || done === total) options.onProgress?.({ stage: "Mining", done, total, unit: "turns" });
    if (!matchOperation(turn.command, operations)) continue;
    const value = await consider(turn, operations, excluded);
    if (typeof value === "string") {
      leftOut[value] = (leftOut[value] ?? 0) + 1;
      continue;
    }
    const { candidate } = value;
    const draw = draws.get(candidate.family) ?? {
      found: 0,
      calm: new Pool<Found>(Math.floor(perFamily / 2), maxAlike),
      troubled: new Pool<Found>(Math.ceil(perFamily / 2), maxAlike),
    };
    draws.set(candidate.family, draw);
    draw.found++;
    (candidate.trouble ? draw.troubled : draw.calm).offer({
      value,
      rank: sha256(`${seed}\n${candidate.id}`),
      stratum: candidate.trouble ?? "",
      likeness: fingerprint(candidate.objects.reduce((text, name) => text.replaceAll(name, ""), turnText(candidate))),
    });
  }
  return [draws, leftOut];
}

function nothingFound(path: string, leftOut: MineSummary["left_out"]): BenchError {
  const reasons = Object.entries(leftOut).map(([reason, count]) => `\nLeft out, ${count}: ${reason}.`);
  return new BenchError("input", `no turn gives a candidate.${reasons.join("")}`, {
    place: path,
    next: "Import more logs, or describe your agents' commands in a file for --families.",
  });
}

/** Draws candidate receipts from a record in one pass, and writes them with their secrets redacted. */
export async function mineRecord(path: string, options: MineOptions): Promise<MineSummary> {
  checkFileIsFree(options.out, options, [path, options.families, ...(options.exclude ?? [])]);
  const seed = options.seed ?? newSeed().slice(0, 16);
  const record = await openRecord(path);
  try {
    const [draws, left_out] = await drawFrom(record, seed, options);
    const drawn = [...draws.values()].flatMap(({ calm, troubled }) => [...calm.values(), ...troubled.values()]);
    if (drawn.length === 0) throw nothingFound(path, left_out);
    const sources = await record.sources(drawn.map(({ place }) => place));
    // Ids are hashes, so their order tells a labeller nothing.
    const candidates = drawn
      .map(({ candidate, place }) => ({ ...candidate, flag: sources.get(place.id)?.flag }))
      .sort((a, b) => compareText(a.family, b.family) || compareText(a.id, b.id));
    await writeWhole(options.out, toJsonLines(candidates), options);
    const families = [...draws].map(([family, { found, calm, troubled }]) => {
      const with_trouble = troubled.values().length;
      return { family, found, drawn: calm.values().length + with_trouble, with_trouble };
    });
    return {
      seed,
      turns: record.summary.turns,
      candidates: candidates.length,
      families: families.sort((a, b) => compareText(a.family, b.family)),
      left_out,
      secrets_redacted: sum(drawn.map(({ secrets }) => secrets)),
    };
  } finally {
    await record.close();
  }
}
