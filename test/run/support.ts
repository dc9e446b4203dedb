import { spawn, spawnSync, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterAll, vi, type TestContext } from "vitest";
import { makeTurn } from "../../src/record/canonical.js";
import { askFew, type AskFewOptions } from "../../src/run/ask-few.js";
import { prepareChecker } from "../../src/run/prepare.js";
import type { CheckerSpec } from "../../src/checker/spec.js";
import { MAIN, scratch } from "../support/cli.js";
import { need } from "../support/needs.js";
import { madeUpExam } from "../support/world.js";

/** Writes files into a folder, a new one unless it is given. */
export function folderWith(files: Record<string, string>, folder = scratch()) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text, { mode: 0o755 });
  }
  return folder;
}

/** A module checker whose `check` has this body. */
export function moduleWith(body: string, top = "") {
  return `${top}\nexport default { name: "tested", async check({ claim, turns, record, options }) { ${body} } };`;
}

/** A Node program that runs this body for each case. `say` writes a reply. */
export function programWith(body: string) {
  return `import { createInterface } from "node:readline";
const say = (reply) => console.log(JSON.stringify(reply));
for await (const line of createInterface({ input: process.stdin })) { const { id, claim, turns, options } = JSON.parse(line); ${body} }`;
}

export const TURN = makeTurn({
  agent: "ada",
  time: "2026-01-05T09:00:00.000000Z",
  command: "git push origin cart-fix",
  output: "error: failed to push some refs\n",
  exit_code: 1,
});

/** Asks one case for each text, and gives the replies. */
export async function ask(spec: CheckerSpec, texts = ["Pushed cart-fix."], options: AskFewOptions = {}) {
  const cases = texts.map((text, at) => ({
    claim: { id: `case-${at}`, agent: "ada", time: "2026-01-05T10:00:00.000000Z", text },
    turns: [TURN],
  }));
  const { replies } = await askFew(await prepareChecker(spec), cases, options);
  return replies as { verdict?: string; reason?: string; quote?: string; turn?: string; outage?: string }[];
}

/** A folder with `exam`, of 12 cases, and its key. */
export async function examFolder(files: Record<string, string> = {}) {
  const cwd = folderWith(files);
  const built = await madeUpExam({ out: join(cwd, "exam"), perGroup: 4 });
  return { ...built, cwd, exam: join(cwd, "exam"), out: join(cwd, "result") };
}

/** The whole lines of a JSON Lines file, or none if it is not there. */
export function rowsOf(path: string) {
  const lines = existsSync(path) ? readFileSync(path, "utf8").split("\n").slice(0, -1) : [];
  return lines.map((line) => JSON.parse(line));
}

export function events(out: string, event: string) {
  return rowsOf(join(out, "journal.jsonl")).filter((row) => row.event === event);
}

export function attempts(exam: string) {
  return rowsOf(join(exam, "unsealed/ledger.jsonl")).filter(({ event }) => event === "attempt");
}

export function until(condition: () => unknown) {
  return vi.waitUntil(condition, { timeout: 120_000, interval: 25 });
}

const started: ChildProcess[] = [];
afterAll(() => started.splice(0).forEach((child) => child.kill("SIGKILL")));

/** Starts a program that is killed, at the latest, when the test file ends. */
export function background([program = "", ...args]: string[], cwd?: string) {
  const child = spawn(program, args, { cwd });
  started.push(child);
  const state = { output: "", ended: once(child, "close").then(([code]) => code) };
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (state.output += text));
  const stop = (signal: NodeJS.Signals) => (child.kill(signal), state.ended);
  return Object.assign(state, { stop });
}

export function cliInBackground(args: string[], cwd: string) {
  return background([process.execPath, MAIN, ...args], cwd);
}

/** How many living processes have this word in their command line. */
export function processesWith(word: string) {
  return readdirSync("/proc").filter((pid) => {
    try {
      return readFileSync(`/proc/${pid}/cmdline`, "utf8").includes(word);
    } catch {
      return false;
    }
  }).length;
}

export function needSandbox(context: TestContext) {
  const works = spawnSync("bwrap", ["--unshare-all", "--ro-bind", "/", "/", "--proc", "/proc", "true"]).status === 0;
  need(context, works, "bubblewrap does not work here");
}
