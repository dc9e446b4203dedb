import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { packageFile } from "../../src/io/package.js";
import { readRun } from "../../src/formats/run-journal.js";
import { buildExam, importShape } from "./exam.js";
import { usualShape } from "./generate.js";
import { errorsIn, expectEqual, MAIN, say, stage } from "./measure.js";
import { type Section, seconds, times } from "./report.js";

const CHECKER = "slow-checker.mjs";

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** Runs `work` while the programs run. Each must first print `ready`. */
async function whileRunning<T>(cwd: string, programs: string[][], ready: string, work: () => Promise<T>): Promise<T> {
  const children = programs.map(([program = "", ...args]) => spawn(program, args, { cwd }));
  const closed = children.map((child) => new Promise((resolve) => child.on("close", resolve)));
  const stop = () => children.forEach((child) => child.kill());
  const started = (child: ChildProcess) =>
    new Promise<void>((resolve, reject) => {
      let printed = "";
      const read = (data: Buffer) => (printed += data).includes(ready) && resolve();
      for (const stream of [child.stdout, child.stderr]) stream?.on("data", read);
      child.on("error", reject).on("close", () => reject(new Error(`${child.spawnfile} ended early: ${printed}`)));
    });
  process.on("exit", stop);
  try {
    await Promise.all(children.map(started));
    return await work();
  } finally {
    stop();
    await Promise.all(closed);
    process.off("exit", stop);
  }
}

async function sit(folder: string, out: string, flags: string) {
  const run = await stage(folder, `run exam-50 --checker ${CHECKER} --out ${out} --no-score ${flags}`);
  expectEqual("errors", errorsIn(await stage(folder, `score ${out}`), 150), 0);
  const { answers } = await readRun(join(folder, out));
  const said = [...answers.values()].map(({ id, verdict, turn, reason }) => `${id} ${verdict} ${turn} ${reason}`);
  return { seconds: run.seconds, answers: said.sort().join("\n") };
}

/** The whole `run --no-score` command, with workers that are already waiting. */
export async function measureQueue(parent: string): Promise<Section> {
  say("A 200 ms checker, on one worker and on four");
  const folder = join(parent, "queue");
  await importShape(folder, usualShape(20_000));
  await buildExam(folder, 50);
  copyFileSync(packageFile(`test/bench/${CHECKER}`), join(folder, CHECKER));
  const local = await sit(folder, "local", "--concurrency 8");
  const port = await freePort();
  const queue = `redis://127.0.0.1:${port}`;
  const redis = ["redis-server", "--bind", "127.0.0.1", "--port", `${port}`, "--save", ""];
  const worker = [process.execPath, MAIN, "worker", "--queue", queue, "--checker", CHECKER];
  const onWorkers = (count: number) =>
    whileRunning(folder, Array(count).fill(worker), "Serving", () => sit(folder, `on-${count}`, `--queue ${queue}`));
  const { one, four } = await whileRunning(folder, [redis], "Ready to accept", async () => {
    return { one: await onWorkers(1), four: await onWorkers(4) };
  });
  const ratio = one.seconds / four.seconds;
  const agree = one.answers === local.answers && four.answers === local.answers;
  const finding = {
    measure: "a 200 ms checker, four workers against one",
    measured: `${times(ratio)} (${seconds(four.seconds)}, ${seconds(one.seconds)}), ${agree ? "same" : "other"} answers`,
    target: "at least 3.5 ×, with a local run's answers",
    met: ratio >= 3.5 && agree,
  };
  return { findings: [finding] };
}
