// The same 150 cases and a constant checker, through this bench, Inspect and promptfoo.
// It needs `pip install "./python[inspect]"`, and promptfoo on PATH.
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { packageFile } from "../../src/io/package.js";
import { errorsIn, expectEqual, MAIN, measure, say, stage, type Usage } from "./measure.js";
import { megabytes, type Section, seconds, table } from "./report.js";

const CASES = 150;
const SETTINGS = [
  `RECEIPT_BENCH=${JSON.stringify(process.execPath)} ${JSON.stringify(MAIN)}`,
  "PROMPTFOO_CONFIG_DIR=home",
  ...["TELEMETRY", "UPDATE", "SHARING", "REMOTE_GENERATION"].map((name) => `PROMPTFOO_DISABLE_${name}=1`),
];

const INSPECT = `
from inspect_ai import Task, eval
from inspect_ai.dataset import json_dataset
from inspect_ai.model import ModelOutput
from inspect_ai.scorer import exact
from inspect_ai.solver import solver

@solver
def constant():
    async def solve(state, generate):
        state.output = ModelOutput.from_content("constant", "shown")
        return state
    return solve

[log] = eval(Task(json_dataset("dataset.json"), solver=constant(), scorer=exact()), model="mockllm/model", display="none")
print(log.results.completed_samples)
`;
const DATASET = `
import json
from receipt_bench.inspect import exam_dataset
json.dump([{"id": s.id, "input": s.input, "target": "shown"} for s in exam_dataset("exam")], open("dataset.json", "w"))
`;
const PROVIDER = `export default class { id() { return "constant"; } async callApi() { return { output: "shown" }; } }`;
const PROMPTFOO = {
  prompts: ["{{turns}}\n{{claim}}"],
  providers: ["file://constant.mjs"],
  tests: "file://tests.json",
  defaultTest: { assert: [{ type: "equals", value: "shown" }] },
};

/** Only the asking and scoring is measured. The other tools are handed their cases ready made. */
export async function measureOthers(parent: string): Promise<Section> {
  say("Beside Inspect and promptfoo");
  const folder = join(parent, "others");
  mkdirSync(folder);
  // With telemetry off, promptfoo still reports that it is off. This proxy lets nothing out.
  const proxy = createServer((_, response) => response.end()).unref();
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  const { port } = proxy.address() as AddressInfo;
  const settings = [...SETTINGS, ...["https_proxy", "HTTPS_PROXY"].map((name) => `${name}=http://127.0.0.1:${port}`)];
  const run = (...words: string[]): Promise<Usage> => measure(folder, ["env", ...settings, ...words]);
  await run(process.execPath, MAIN, "import", packageFile("exams/starter/record.jsonl.gz"), "--out", "record");
  await stage(folder, "build --record record --bank starter --profile hard --seed others --out exam");

  const ours = await stage(folder, "run exam --checker always-shown --out result");
  expectEqual("errors", errorsIn(ours, CASES), 0);

  await run("python3", "-c", DATASET);
  const inspect = await run("python3", "-c", INSPECT);
  expectEqual("Inspect's samples", Number(inspect.stdout), CASES);

  await run("python3", "-m", "receipt_bench.promptfoo", "tests", "exam", "--out", "tests.json");
  writeFileSync(join(folder, "constant.mjs"), PROVIDER);
  writeFileSync(join(folder, "config.json"), JSON.stringify(PROMPTFOO));
  const promptfoo = await run(..."promptfoo eval -c config.json -o results.json --no-cache --no-table".split(" "));
  const { stats } = JSON.parse(readFileSync(join(folder, "results.json"), "utf8")).results;
  expectEqual("promptfoo's passes", stats.successes, CASES);

  const versionOf = async (program: string): Promise<string> => (await run(program, "--version")).stdout.trim();
  const tools: [string, Usage][] = [
    ["receipt-bench", ours],
    [`Inspect ${await versionOf("inspect")}`, inspect],
    [`promptfoo ${await versionOf("promptfoo")}`, promptfoo],
  ];
  const rows = tools.map(([name, usage]) => [name, seconds(usage.cpuSeconds), megabytes(usage.peakBytes)]);
  return { findings: [], details: table([`${CASES} cases, a constant checker`, "CPU time", "Peak memory"], rows) };
}
