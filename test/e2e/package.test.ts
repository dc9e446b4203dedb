import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { packageFile } from "../../src/io/package.js";
import { COMMANDS } from "../../src/cli/catalog.js";
import { readCertificate } from "../../src/verify/certificate.js";
import { cli, scratch } from "../support/cli.js";

describe("the package, with only its listed files and declared dependencies", () => {
  let cwd: string;
  let demo: { report: string; results: { name: string; status: string; failures_shown: number }[] };
  const node = (...args: string[]) => execFileSync(process.execPath, args, { cwd, encoding: "utf8", stdio: "pipe" });
  const MAIN = "node_modules/receipt-bench/dist/cli/main.js";

  beforeAll(() => {
    cwd = scratch();
    const { files, dependencies } = JSON.parse(readFileSync(packageFile("package.json"), "utf8"));
    for (const file of [...files.filter((name: string) => !name.startsWith("!")), "package.json"]) {
      cpSync(packageFile(file), join(cwd, "node_modules/receipt-bench", file), { recursive: true });
    }
    for (const name of Object.keys(dependencies)) {
      mkdirSync(dirname(join(cwd, "node_modules", name)), { recursive: true });
      symlinkSync(packageFile(`node_modules/${name}`), join(cwd, "node_modules", name), "junction");
    }
    demo = JSON.parse(node(MAIN, "demo", "--json"));
  });

  it("runs the demo, which catches the weak checkers", () => {
    const byName = Object.fromEntries(demo.results.map((result) => [result.name, result]));
    expect(byName["always-shown"]).toMatchObject({ status: "fail", failures_shown: 50 });
    expect(byName["never-shown"]).toMatchObject({ status: "fail", failures_shown: 0 });
    for (const name of ["exit-code", "keyword"]) expect(byName[name]!.failures_shown).toBeGreaterThan(0);
    expect(existsSync(join(cwd, demo.report))).toBe(true);
    expect(node(MAIN, "verify", "receipt-bench-demo/results/rules")).toContain("the exam's ledger");
  });

  it("gives a certificate that does not call the shipped episodes real claims", async () => {
    const folder = join(cwd, "receipt-bench-demo/results/rules");
    const { checker } = JSON.parse(readFileSync(join(folder, "result.json"), "utf8"));
    expect((await readCertificate(folder, checker)).covers).toContain(
      "field exam, of claims from shipped, model-written",
    );
  });

  it("runs it again beside the first, and ends with the report's path", () => {
    expect(node(MAIN, "demo").trim().split("\n").at(-1)).toMatch(
      /^Report: .*receipt-bench-demo-2.report.report\.html$/,
    );
    expect(readdirSync(cwd).sort()).toEqual(["node_modules", "receipt-bench-demo", "receipt-bench-demo-2"]);
  });

  it("runs the library example in the docs", () => {
    const example = /```js\n([^]*?)```/.exec(readFileSync(packageFile("docs/library.md"), "utf8"))![1]!;
    writeFileSync(join(cwd, "example.mjs"), example);
    cpSync(packageFile("exams/starter/record.jsonl.gz"), join(cwd, "logs/record.jsonl.gz"));
    expect(node("example.mjs")).toMatch(/^[0-9a-f]{64} (pass|fail) \d+\n$/);
  });
});

describe("the command line", () => {
  it("lists every command in its overview, and each has help with an example", async () => {
    const overview = (await cli(["--help"])).stdout;
    for (const name of COMMANDS.keys()) {
      expect(overview).toContain(`\n  ${name} `);
      const { code, stdout } = await cli([name, "--help"]);
      expect([code, stdout], name).toEqual([0, expect.stringMatching(/Examples:|Commands:/)]);
    }
  });

  it.each([
    [["frobnicate"], 'no command "frobnicate"'],
    [["verify", "exam", "--sael", "x"], "Unknown argument: sael"],
    [["verify", "exam", "--seal", "a", "--seal", "b"], "--seal was given more than once"],
    [["build", "--record", "r", "--bank", "b", "--out", "o", "--per-group", "many"], "one whole number"],
  ])("answers %j with exit 2, the cause and no stack trace", async (words, cause) => {
    const { code, stderr, json } = await cli([...words, "--json"], { cwd: scratch() });
    expect([code, json().error.code]).toEqual([2, "usage"]);
    expect(stderr).toContain(cause);
    expect(stderr).not.toMatch(/^\s+at /m);
  });
});
