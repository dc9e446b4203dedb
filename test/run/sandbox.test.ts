import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, readdirSync } from "node:fs";
import { createServer, type AddressInfo } from "node:net";
import { join } from "node:path";
import { beforeEach, describe, expect, it, onTestFinished } from "vitest";
import { packageFile } from "../../src/io/package.js";
import { cli, scratch } from "../support/cli.js";
import { needProgram } from "../support/needs.js";
import { ask, events, examFolder, folderWith, moduleWith, needSandbox } from "./support.js";

/** A checker that tries each of `tries`, and gives as its reason the names of those that worked. */
function trying(tries: Record<string, string>) {
  const list = Object.entries(tries).map(([name, code]) => `["${name}", async () => ${code}]`);
  const body = `const worked = [];
    for (const [name, attempt] of [${list.join()}]) if (await attempt().catch(() => false)) worked.push(name);
    return { verdict: "not_shown", reason: worked.join(" ") };`;
  return moduleWith(body, 'import fs from "node:fs"; import net from "node:net"; import { once } from "node:events";');
}

async function world() {
  const built = await examFolder({ "notes/open.txt": "open" });
  const { cwd, exam, keyPath, bank, record } = built;
  await cli(["run", "exam", "--checker", "never-shown", "--out", "other"], { cwd });
  await cli(["reveal", "exam"], { cwd });
  cpSync(keyPath, join(cwd, "notes/copy.json"));
  cpSync(bank, join(cwd, "bank.jsonl"));
  cpSync(record, join(cwd, "source"), { recursive: true });
  const server = createServer((socket) => socket.on("error", () => {}).end()).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  const read = (path: string) => `fs.readFileSync(${JSON.stringify(path)}).length`;
  const tries = {
    key: read(keyPath),
    copy: read(join(cwd, "notes/copy.json")),
    revealed: read(join(exam, "unsealed/key.json")),
    bank: read(join(cwd, "bank.jsonl")),
    shipped: read(packageFile("exams/starter/bank.jsonl")),
    source: `fs.readdirSync(${JSON.stringify(join(cwd, "source"))}).length`,
    result: read(join(cwd, "other/cases.csv")),
    notes: read(join(cwd, "notes/open.txt")),
    write: `!fs.appendFileSync(${JSON.stringify(join(exam, "claims.jsonl"))}, "")`,
    overwrite: `!fs.appendFileSync(process.env.RECEIPT_BENCH_RECORD + "/${readdirSync(join(exam, "record"))[0]}", "")`,
    network: `once(net.connect(${(server.address() as AddressInfo).port}, "127.0.0.1"), "connect")`,
    variable: "process.env.PARENTS_OWN",
    record: "(await record.search('ls dir7')).length",
    scratch: '!fs.writeFileSync(process.env.TMPDIR + "/note", "")',
  };
  folderWith({ "a.mjs": trying(tries) }, cwd);
  const worked = async (...flags: string[]) => {
    const args = ["run", "exam", "--checker", "a.mjs", "--out", "result", "--force", "--json", ...flags];
    const result = (await cli(args, { cwd, env: { PARENTS_OWN: "1" } })).json();
    return { result, names: events(built.out, "answer")[0].reason.split(" ") };
  };
  return { cwd, worked, all: Object.keys(tries) };
}

describe("the sandbox", () => {
  beforeEach(needSandbox);

  it("stops all that a plain process can do to a revealed exam, but for what is granted", async () => {
    const { worked, all } = await world();
    const plain = await worked("--isolation", "process", "--allow-env", "PARENTS_OWN");
    expect([plain.names, plain.result.isolation]).toEqual([all, "process"]);

    const closed = await worked();
    expect([closed.names, closed.result.isolation]).toEqual([["record", "scratch"], "sandbox"]);

    const reads = ["--allow-read", ".", "--allow-read", packageFile("")];
    const open = await worked(...reads, "--allow-env", "PARENTS_OWN", "--allow-network");
    expect(open.names).toEqual(["notes", "network", "variable", "record", "scratch"]);
    expect(open.result.grants).toMatchObject({ env: ["PARENTS_OWN"], network: true });
  });

  it("refuses a grant of the key or the exam", async () => {
    const { cwd } = await examFolder();
    for (const path of ["exam.key.json", "exam/unsealed"]) {
      const run = await cli(["run", "exam", "--checker", "rules", "--allow-read", path, "--out", "result"], { cwd });
      expect([run.code, run.stderr]).toEqual([2, expect.stringContaining("cannot open an exam")]);
    }
  });

  it("shows a virtual environment's packages, and not the key in its top folder", async (context) => {
    const source = `import json, os, sys, verdicts
for line in sys.stdin:
    print(json.dumps({"id": json.loads(line)["id"], "verdict": verdicts.YES, "reason": str(os.path.exists("exam.key.json"))}))`;
    const cwd = folderWith({ "a.py": source, "exam.key.json": "" });
    execFileSync(needProgram(context, "python3"), ["-m", "venv", "--without-pip", cwd]);
    const [version = ""] = readdirSync(join(cwd, "lib"));
    folderWith({ "verdicts.py": 'YES = "shown"' }, join(cwd, "lib", version, "site-packages"));
    const replies = await ask({ command: "bin/python a.py", cwd, isolation: "sandbox" });
    expect(replies).toMatchObject([{ verdict: "shown", reason: "False" }]);
  });

  it("shows a script's packages, and not the banks of a receipt-bench among them", async () => {
    const cwd = folderWith({
      "a.mjs": trying({
        package: 'import("words")',
        bank: 'fs.readFileSync("node_modules/receipt-bench/exams/b.jsonl")',
      }),
      "node_modules/words/index.js": "",
      "node_modules/receipt-bench/exams/b.jsonl": "{}",
    });
    expect(await ask({ checker: "a.mjs", cwd, isolation: "sandbox" })).toMatchObject([{ reason: "package" }]);
  });
});

describe("without bubblewrap", () => {
  it("a checker runs as a plain process and says so, unless the sandbox was demanded", async () => {
    const args = ["run", "--smoke", "--checker", "always-shown", "--json"];
    const env = { PATH: scratch() };
    const auto = await cli(args, { env });
    expect([auto.json().isolation, auto.stderr]).toEqual(["process", expect.stringContaining("plain process")]);
    expect((await cli([...args, "--isolation", "sandbox"], { env })).code).toBe(2);
  });
});
