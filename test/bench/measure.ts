import { execFile } from "node:child_process";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { sum } from "../../src/io/collections.js";
import { packageFile } from "../../src/io/package.js";

export const MAIN = packageFile("dist/cli/main.js");

export interface Usage {
  seconds: number;
  cpuSeconds: number;
  /** The resident memory of the largest process, with all its threads. */
  peakBytes: number;
  stdout: string;
}

export function say(message: string): void {
  process.stderr.write(`${message}\n`);
}

/** Runs a command in `folder`. Any exit code but those allowed is a failure: it is never reported as a time. */
export async function measure(folder: string, command: string[], allowed = [0]): Promise<Usage> {
  const report = join(folder, "usage.json");
  const wrapped = [packageFile("test/bench/measure.py"), report, ...command];
  const { stdout, stderr } = await promisify(execFile)("python3", wrapped, { cwd: folder, maxBuffer: 2 ** 28 });
  const { code, ...usage } = JSON.parse(readFileSync(report, "utf8"));
  if (allowed.includes(code)) return { ...usage, stdout };
  throw new Error(`${command.join(" ")} ended with code ${code}:\n${stderr.slice(-1000)}${stdout.slice(0, 1000)}`);
}

/** Runs the built command line, given as words with spaces between. To fail the bar is a fine end for a run. */
export async function stage(folder: string, words: string): Promise<Usage> {
  const allowed = /^(run|score) /.test(words) ? [0, 1] : [0];
  const usage = await measure(folder, [process.execPath, MAIN, ...words.split(" "), "--json"], allowed);
  say(`  ${usage.seconds.toFixed(2).padStart(6)} s  ${words}`);
  return usage;
}

export async function medianOf(times: number, run: () => Promise<Usage>): Promise<Usage> {
  const runs: Usage[] = [];
  while (runs.length < times) runs.push(await run());
  return runs.sort((a, b) => a.seconds - b.seconds)[times >> 1] ?? run();
}

export function expectEqual(what: string, found: unknown, expected: unknown): void {
  if (found !== expected) throw new Error(`${what}: expected ${expected}, found ${found}`);
}

/** How many cases ended in `error`, from what `run` or `score` printed. An incomplete run is refused. */
export function errorsIn({ stdout }: Usage, cases: number): number {
  const groups = Object.values<{ answers: Record<string, number> }>(JSON.parse(stdout).groups);
  expectEqual("answers", sum(groups.flatMap(({ answers }) => Object.values(answers))), cases);
  return sum(groups.map(({ answers }) => answers.error ?? 0));
}

export function folderBytes(folder: string): number {
  return sum(readdirSync(folder).map((name) => statSync(join(folder, name)).size));
}
