import { cpSync, existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { appendFile } from "node:fs/promises";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { readLog } from "../../src/import/read.js";
import { sum } from "../../src/io/collections.js";
import { toJsonLines } from "../../src/io/json.js";
import { randomStream } from "../../src/io/random.js";
import { counted } from "../../src/io/text.js";
import { DAY, formatTime, SECOND } from "../../src/record/time.js";
import { shuffledNumbers } from "./generate.js";
import { errorsIn, expectEqual, measure, medianOf, say, stage, type Usage } from "./measure.js";
import { type Finding, megabytes, type Section, seconds, table, times } from "./report.js";

const START = Date.UTC(2025, 3, 2, 14) * 1000;
const [AGENTS, PER_DAY, ROWS_A_BLOCK] = [46, 140, 5000];
const MOST_MEMORY = 512e6;

export interface RealSizes {
  /** A folder of gzipped Claude Code sessions in claude-code/, and SWE-bench runs in swebench-…/. */
  corpus: string | undefined;
  turns: number;
  files: number;
}

interface Measured {
  finding: Finding;
  stages: [string, Usage][];
}

function foldersIn(corpus: string, start: RegExp): string[] {
  return readdirSync(corpus).flatMap((name) => (start.test(name) ? [join(corpus, name)] : []));
}

/** A row as Python's `json.dumps` spells it, which is not how a record does. */
function pythonLine(row: object): string {
  const fields = Object.entries(row).flatMap(([key, value]) =>
    value === undefined ? [] : `"${key}": ${JSON.stringify(value)}`,
  );
  const escape = (char: string): string => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `{${fields.join(", ").replace(/[\x7f-\uffff]/g, escape)}}\n`;
}

/** The commands and outputs of the SWE-bench runs, drawn again and again, shuffled in time, at `gzip -1`. */
export async function writeRealRows(path: string, corpus: string, turns: number): Promise<void> {
  const pool: object[] = [];
  for (const folder of foldersIn(corpus, /^swebench-/)) {
    for (const name of readdirSync(folder).sort()) {
      for await (const row of readLog(join(folder, name))) {
        if (row.type === "turn") pool.push({ command: row.command, output: row.output, exit_code: row.exit_code });
      }
    }
  }
  const random = randomStream("receipt-bench benchmark", "real rows");
  const order = shuffledNumbers(turns, random);
  const rowOf = (n: number) => {
    const step = Math.floor(n / AGENTS);
    const micros =
      START + Math.floor(step / PER_DAY) * DAY + Math.floor(((step % PER_DAY) + random.next()) * 200 * SECOND);
    return { agent: `agent-${n % AGENTS}`, time: formatTime(micros), ...random.pick(pool) };
  };
  for (let start = 0; start < turns; start += ROWS_A_BLOCK) {
    await appendFile(
      path,
      gzipSync(Array.from(order.subarray(start, start + ROWS_A_BLOCK), (n) => pythonLine(rowOf(n))).join(""), {
        level: 1,
      }),
    );
  }
}

/** Claude Code sessions of one call and one message, a hundred to a folder. */
export function writeTinyFiles(folder: string, files: number): void {
  for (let n = 0; n < files; n++) {
    const line = (type: string, second: number, content: object) => ({
      ...{
        type,
        sessionId: `session-${n}`,
        uuid: `${n}-${second}`,
        timestamp: formatTime(START + (10 * n + second) * SECOND),
      },
      message: { role: type, content: [content] },
    });
    const lines = [
      line("assistant", 0, {
        type: "tool_use",
        id: `call-${n}`,
        name: "Bash",
        input: { command: `pytest tests/test_${n}.py` },
      }),
      line("user", 1, { type: "tool_result", tool_use_id: `call-${n}`, content: `${1 + (n % 40)} passed in 0.3s` }),
      line("assistant", 2, { type: "text", text: "The tests pass." }),
    ];
    const inner = join(folder, `${Math.floor(n / 100)}`);
    if (n % 100 === 0) mkdirSync(inner, { recursive: true });
    writeFileSync(join(inner, `${n}.jsonl`), toJsonLines(lines));
  }
}

function againstFloor(measure: string, most: number, floor: Usage, stages: [string, Usage][]): Measured {
  const ratio = (key: "seconds" | "cpuSeconds") => sum(stages.map(([, usage]) => usage[key])) / floor[key];
  const met = ratio("seconds") <= most && stages.every(([, { peakBytes }]) => peakBytes <= MOST_MEMORY);
  const measured = `${times(ratio("seconds"))} (in CPU time, ${times(ratio("cpuSeconds"))})`;
  const finding = { measure, measured, target: `at most ${most} × the floor, in ${megabytes(MOST_MEMORY)}`, met };
  return { finding, stages: [["floor", floor], ...stages] };
}

async function realRows(folder: string, corpus: string, turns: number): Promise<Measured> {
  await writeRealRows(join(folder, "turns.jsonl.gz"), corpus, turns);
  const floor = await medianOf(3, () => measure(folder, ["sh", "-c", "gzip -dc turns.jsonl.gz | wc -l"]));
  const imported = await stage(folder, "import turns.jsonl.gz --out record");
  expectEqual("turns", JSON.parse(imported.stdout).turns, turns);
  const built = await stage(folder, "build --record record --bank starter --out exam --seed first");
  const run = await stage(folder, "run exam --checker rules --out result");
  expectEqual("errors", errorsIn(run, 150), 0);
  const stages = Object.entries({ import: imported, build: built, run });
  return againstFloor(`import + build + run \`rules\`, ${counted(turns, "real turn")}`, 5, floor, stages);
}

async function transcripts(folder: string, corpus: string): Promise<Measured> {
  for (const [n, from] of foldersIn(corpus, /^(claude-code|swebench-)/).entries())
    cpSync(from, join(folder, "logs", `${n}`), { recursive: true });
  const floor = await medianOf(3, () => measure(folder, ["sh", "-c", "gzip -dc logs/*/*.gz | wc -l"]));
  const imported = await stage(folder, "import logs --out record");
  expectEqual("skipped files", JSON.parse(imported.stdout).skipped_files, 0);
  return againstFloor("import, real transcripts", 4, floor, [["import", imported]]);
}

async function tinyFiles(folder: string, files: number): Promise<Measured> {
  writeTinyFiles(join(folder, "logs"), files);
  const imported = await stage(folder, "import logs --out record");
  expectEqual("turns", JSON.parse(imported.stdout).turns, files);
  const { cpuSeconds, peakBytes } = imported;
  const met = cpuSeconds <= 8 && peakBytes <= MOST_MEMORY;
  const measured = `${seconds(cpuSeconds)} of CPU time`;
  const finding = {
    measure: `import, ${counted(files, "tiny file")}`,
    measured,
    target: "at most 8 s, in 512 MB",
    met,
  };
  return { finding, stages: [["import", imported]] };
}

/** Logs as they really come: real text, real transcripts, and very many small files. */
export async function measureReal(parent: string, { corpus, turns, files }: RealSizes): Promise<Section> {
  if (corpus !== undefined && !existsSync(corpus)) throw new Error(`--corpus: there is no folder ${corpus}`);
  const shapes = Object.entries<((folder: string) => Promise<Measured>) | undefined>({
    "real turns": corpus ? (folder) => realRows(folder, corpus, turns) : undefined,
    transcripts: corpus ? (folder) => transcripts(folder, corpus) : undefined,
    "tiny files": (folder) => tinyFiles(folder, files),
  });
  const [findings, rows]: [Finding[], string[][]] = [[], []];
  for (const [name, measureShape] of shapes) {
    say(measureShape ? name : `${name}: not measured, for want of --corpus`);
    if (!measureShape) continue;
    const folder = join(parent, "real");
    mkdirSync(folder);
    const { finding, stages } = await measureShape(folder);
    rmSync(folder, { recursive: true });
    findings.push(finding);
    for (const [step, usage] of stages)
      rows.push([name, step, seconds(usage.seconds), seconds(usage.cpuSeconds), megabytes(usage.peakBytes)]);
  }
  return {
    findings,
    details: `Real logs.\n\n${table(["Shape", "Stage", "Wall time", "CPU time", "Peak memory"], rows)}`,
  };
}
