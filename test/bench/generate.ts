import { open } from "node:fs/promises";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { type Random, randomStream } from "../../src/io/random.js";
import { DAY, formatTime, SECOND } from "../../src/record/time.js";
import { TerminalText } from "./text.js";

export interface Shape {
  turns: number;
  agents: number;
  /** How many turns an agent takes in a day, and so how many a window holds. */
  perDay: number;
  /** One turn gets an output of this many bytes. */
  largestOutput?: number;
}

const SEED = "receipt-bench benchmark";
const START = Date.UTC(2025, 3, 2, 14) * 1000;
const WORKING_DAY = DAY / 3;
const SESSION_TURNS = 35;
const POOL_LINES = 200_000;
const ROWS_A_BLOCK = 8000;

/** The size and shape of the published bench's record. */
export function usualShape(turns: number): Shape {
  return { turns, agents: 46, perDay: 140 };
}

export function shuffledNumbers(count: number, random: Random): Uint32Array {
  const numbers = new Uint32Array(count);
  for (let i = 0; i < count; i++) {
    const other = random.below(i + 1);
    numbers[i] = numbers[other] ?? 0;
    numbers[other] = i;
  }
  return numbers;
}

/** Gives the line of turn n. Outputs are stretches of one long text, escaped once. */
function rowMaker({ agents, perDay, largestOutput, turns }: Shape, random: Random): (n: number) => string {
  const text = new TerminalText(random);
  const commands = Array.from({ length: 20_000 }, () => JSON.stringify(text.command()));
  const lines: string[] = [];
  while (lines.length < POOL_LINES)
    lines.push(...text.paragraph().map((line) => JSON.stringify(`${line}\n`).slice(1, -1)));
  const hex = () => (2 ** 32 + random.below(2 ** 32)).toString(16).slice(1);
  const output = (count: number) => {
    const first = random.below(POOL_LINES - count);
    return lines.slice(first, first + count).join("");
  };
  const huge = (bytes: number) => {
    let all = "";
    while (all.length < bytes) all += output(100);
    return all;
  };
  return (n) => {
    const [agent, step] = [`agent-${n % agents}`, Math.floor(n / agents)];
    const moment = ((step % perDay) + 0.9 * random.next()) * Math.min(WORKING_DAY / perDay, 300 * SECOND);
    const time = formatTime(START + Math.floor(step / perDay) * DAY + Math.floor(moment));
    // A Pareto tail: half the outputs have 4 lines or fewer, and one in a thousand has over 400.
    const count = Math.min(5000, Math.floor(6.4 * ((1 - random.next()) ** -0.62 - 1) + 0.9));
    const body = largestOutput && n === turns >> 1 ? huge(largestOutput) : output(count);
    const session = `${agent}-${Math.floor(step / SESSION_TURNS)}`;
    return (
      `{"id":"${hex()}${hex()}","agent":"${agent}","session":"${session}","time":"${time}",` +
      `"command":${random.pick(commands)},"output":"${body}","exit_code":${random.chance(0.1) ? 1 : 0}}\n`
    );
  };
}

/** Writes seeded turns, shuffled in time, at gzip's default level. Returns the sizes before and after compression. */
export async function generate(path: string, shape: Shape): Promise<{ bytes: number; gzipped: number }> {
  const random = randomStream(SEED, "record");
  const order = shuffledNumbers(shape.turns, random);
  const rowOf = rowMaker(shape, random);
  const sizes = { bytes: 0, gzipped: 0 };
  const compressing: Promise<Buffer>[] = [];
  const file = await open(path, "w");
  try {
    for (let start = 0; start < order.length || compressing.length > 0; start += ROWS_A_BLOCK) {
      const block = Buffer.from(Array.from(order.subarray(start, start + ROWS_A_BLOCK), rowOf).join(""));
      if (block.length > 0) compressing.push(promisify(gzip)(block, { chunkSize: block.length }));
      const member = compressing.length > 2 || block.length === 0 ? await compressing.shift() : undefined;
      if (member) await file.appendFile(member);
      sizes.bytes += block.length;
      sizes.gzipped += member?.length ?? 0;
    }
  } finally {
    await file.close();
  }
  return sizes;
}
