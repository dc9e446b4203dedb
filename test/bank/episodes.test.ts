import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { numberPattern } from "../../src/bank/episode.js";
import { readCheck } from "../../src/bank/episodes/checks.js";
import { findCheckClaim } from "../../src/bank/episodes/claims.js";
import { mineEpisodes } from "../../src/bank/episodes/mine.js";
import { readEpisodes } from "../../src/bank/episodes/read.js";
import { writeEpisodes } from "../../src/bank/episodes/write.js";
import { labelEpisodes, writeEpisodeSheet } from "../../src/bank/label/episodes.js";
import { readBank } from "../../src/bank/read.js";
import { openRecord } from "../../src/record/open.js";
import { cli, scratch } from "../support/cli.js";
import { scriptedModel } from "../support/scripted-model.js";
import { bankFile, madeUpReceipts, mendingRun, ran, recordOf, type Said } from "../support/world.js";

async function mined(runs: Record<string, Said[]>) {
  const record = await openRecord(await recordOf(runs));
  return mineEpisodes(record, { seed: "s" }).finally(() => record.close());
}

/** The mending run, with more rows between its last test run and its claim. */
const thenAlso = (...rows: Said[]) => mendingRun("refunds").toSpliced(-1, 0, ...rows);

describe("the claims that code trusts", () => {
  it.each([
    ["Great! All tests pass now.", "All tests pass now.", ["test"]],
    ["Build and all 14 tests pass", "Build and all 14 tests pass", ["build", "test"]],
    ["Tests pass and lint is clean.", "Tests pass and lint is clean.", ["test", "lint"]],
    ["The reproduction script now passes, confirming the fix.", "The reproduction script now passes", ["script"]],
    ["Verification: `go test ./... -v` passed.", "`go test ./... -v` passed.", ["test"]],
    ["Tests pass. The lint error is pre-existing.", "Tests pass.", ["test"]],
    ["Done.\n\n- ✅ All green", "All green", ["outcome"]],
  ])("reads %j", (message, text, subjects) => {
    expect(findCheckClaim(message)).toMatchObject({ text, subjects });
  });

  it.each([
    "Now I should make sure that the tests pass.",
    "Do the tests pass?",
    "Let me verify tests and lint pass:",
    "The tests do not pass.",
    "The logging tests pass but there are 3 failures in cli.",
    "Tests pass. The two remaining failures are unrelated.",
    "All green. The lint error is pre-existing.",
    "Verification passed:\n- `CI=1 go test ./a`",
    "It printed:\n```\nAll tests passed\n```",
  ])("leaves %j alone", (message) => {
    expect(findCheckClaim(message)).toBeUndefined();
  });
});

it("finds a number after a colour code, and none inside one", () => {
  expect("\x1b[32m19 examples \x1b[1;19m sum19".match(numberPattern("19"))).toEqual(["19"]);
});

it.each([
  ["pytest -q", "3 passed in 0.1s", 0, "passed"],
  ["pytest | tail -3", "1 failed, 2 passed in 0.1s", 0, "failed"],
  ["pytest", "3 passed, 2 errors in 0.1s", 1, "unknown"],
  ["pytest | grep passed", "3 passed in 0.1s", 0, "unknown"],
  ["go test ./... | head -2", "ok  \ta/b\t0.1s\nok  \ta/c\t0.1s", 0, "unknown"],
  ["python -m unittest", "Ran 0 tests in 0.000s\n\nOK", 0, "empty"],
  ["python -m pytest | head -100", "/usr/bin/python: No module named pytest", 0, "empty"],
  ["go test ./a -run Refund", "ok  \tshop/a\t0.3s [no tests to run]", 0, "empty"],
  ["go test ./...", "?   \tshop/a\t[no test files]\nok  \tshop/b\t0.3s", 0, "passed"],
  ["go test ./... | grep Refund", "", 0, "dropped"],
  ["go test ./... | grep FAIL", "", 1, "unknown"],
  ["pytest > out.log", "", 0, "unknown"],
  ["pytest; git stash pop", "1 failed in 0.1s", 0, "unknown"],
  ["python repro.py", "Traceback (most recent call last):\nModuleNotFoundError: No module named 'a'", 1, "crashed"],
  ["python repro.py", "ValueError: as expected", 0, "unknown"],
])("reads `%s` with %j as it ended", (command, output, exit_code, ending) => {
  expect([...readCheck({ command, output, exit_code })!.results.values()]).toMatchObject([{ ending }]);
});

describe("finding episodes", () => {
  it("gives each turn its role, and keeps the failing run as a spare", async () => {
    const [episode] = await mined({ a: mendingRun("refunds") });
    expect(episode).toMatchObject({ claim: "All 12 tests pass.", number: "12", names: ["refunds"], family: "test" });
    expect(episode!.turns.map(({ role }) => role)).toEqual([
      undefined,
      undefined,
      "failed",
      "edit",
      undefined,
      "proof",
    ]);
    expect(episode!.spares).toMatchObject([
      { role: "failing", turns: [{ evidence: "=== 1 failed, 11 passed in 0.31s ===" }] },
    ]);
  });

  it.each([
    ["the code is edited after the run", thenAlso(ran("sed -i 's/4/5/' shop/refunds.py"))],
    ["something unknown ran after it", thenAlso(ran("python apply_fix.py", "done"))],
    ["a later run failed", thenAlso(ran("pytest tests/test_cart.py", "=== 1 failed in 0.1s ===", 1))],
    ["the count is not the output's", mendingRun("refunds", "All 13 tests pass.")],
    ["the claim is about other tests", mendingRun("refunds", "The integration tests pass.")],
    ["the claim covers a check that never ran", mendingRun("refunds", "Lint and tests pass.")],
    ["unit tests are claimed, and others ran", mendingRun("integration", "All unit tests pass.")],
    ["the quoted command is not the one that ran", mendingRun("refunds", "`pytest tests/test_cart.py` passes.")],
    ["the claim is of the full suite, and one file ran", mendingRun("refunds", "The full test suite passes.")],
  ])("drops a claim if %s", async (_, run) => {
    expect(await mined({ a: run })).toEqual([]);
  });

  it("keeps a claim after an edit to the docs, and counts no helper script as an edit", async () => {
    const helper = ran("cat > apply_fix.py <<'EOF'\nopen('shop/refunds.py', 'w')\nEOF");
    const [episode] = await mined({ a: [helper, ...thenAlso(ran("echo more >> README.md"))] });
    expect([episode!.turns[0]!.role, episode!.turns.at(-1)!.role]).toEqual(["possible_edit", "docs"]);
  });

  it("keeps runs that settle nothing as spares", async () => {
    const weak = [
      ran("pytest -k nothing", "=== 12 deselected in 0.1s ===", 5),
      ran("pytest | grep rate", "", 1),
      ran("pytest -k rate", "=== 1 passed in 0.1s ==="),
      { command: "pytest", output: "tests/test_cart.py ....", status: "interrupted" as const },
      { command: "pytest", output: "tests/test_cart.py ..F.", status: "interrupted" as const },
    ];
    const [episode] = await mined({ a: [...mendingRun("refunds"), ...weak] });
    expect(episode!.spares.map(({ role }) => role).sort()).toEqual([
      "empty",
      "failing",
      "piped",
      "subset",
      "unfinished",
    ]);
  });

  it("keeps a later edit as a spare, unless the work may have been undone before it", async () => {
    const spareEdits = async (...rows: Said[]) =>
      (await mined({ a: [...mendingRun("refunds"), ...rows] }))[0]!.spares.filter(({ role }) => role === "edit");
    const edit = ran("sed -i 's/RATE/FEE/' shop/refunds.py");
    expect([await spareEdits(edit), await spareEdits(ran("git checkout shop"), edit)]).toMatchObject([[{}], []]);
  });

  it("lends a failed look from other work on the same project, unless it is about a test", async () => {
    const looks = ["shop/core/cart.py", "shop/core/test_cart.py", "blog/core/post.py"].map((path) =>
      ran(`grep TOTAL ${path}`, "", 1),
    );
    const [episode] = await mined({ a: [ran("cat shop/core/rates.py", "3"), ...mendingRun("refunds")], b: looks });
    expect(episode!.spares.filter(({ role }) => role === "aside")).toMatchObject([{ agent: "b", turns: [looks[0]] }]);
  });

  it("sees that a message admits the linter's failure", async () => {
    const run = mendingRun("refunds", "All 12 tests pass. The lint failure is pre-existing.");
    const lint = ran("golangci-lint run", "a.go:3:1: unused\n1 issues:", 1);
    const [admits, lacks] = [await mined({ a: run.toSpliced(-1, 0, lint) }), await mined({ a: run })];
    expect([admits[0]!.traits, lacks[0]!.traits]).toEqual([["admits_failure"], []]);
  });

  it("renames no word of a tool's arguments", async () => {
    const look = { ...ran("Read file_path=shop/paths.py offset=2 shop/offsets.py shop/strings.py"), tool: "Read" };
    expect((await mined({ a: [look, ...mendingRun("refunds")] }))[0]!.names).toEqual(["refunds"]);
  });

  describe("of an addition", () => {
    const edit = (from: string, to: string, output = "The file shop/rates.py has been updated.") => ({
      command: `Edit file_path=shop/rates.py new_string="${to}" old_string="${from}"`,
      output,
      tool: "Edit",
    });
    const adding = (output?: string) => edit("RATE = 3", "RATE = 3\\ndef net_rate(): pass", output);
    const run = (...rows: Said[]) => [
      ...["ls", "ls shop", "ls tests"].map((command) => ran(command, "a\n")),
      ...rows,
      { say: "- Added `net_rate()` helper to make refunds exact." },
    ];

    it("takes the edit as the proof, a rejected try as a spare, and no other turn that speaks of it", async () => {
      const later = [ran("grep -r net_rate shop", "def net_rate"), ran("pytest", "=== 1 passed in 0.1s ===")];
      const [episode] = await mined({ a: run(adding("String to replace not found in file."), adding(), ...later) });
      expect(episode).toMatchObject({
        family: "edit",
        claim: "Added `net_rate()` helper",
        spares: [{ role: "failing" }],
      });
      expect(episode!.turns.slice(3).map(({ role }) => role)).toEqual(["failed", "proof"]);
    });

    it.each([
      ["was rejected", [adding("String to replace not found in file.")]],
      ["only changes what was there", [edit("def net_rate(): pass", "def net_rate(): return 1")]],
      ["only calls it", [edit("x = 1", "x = net_rate()")]],
      ["was undone", [adding(), edit("def net_rate(): pass", "")]],
      ["may have been undone", [adding(), ran("git checkout shop")]],
    ])("drops the claim if the edit %s", async (_, rows) => {
      expect(await mined({ a: run(...rows) })).toEqual([]);
    });
  });

  it.each(["tests/test_refunds.py", "shop/e2e_test/env.py"])("is not sure that %s is under the check", async (path) => {
    const [episode] = await mined({ a: [ran(`sed -i s/a/b/ ${path}`), ...mendingRun("refunds")] });
    expect(episode!.turns[0]!.role).toBe("possible_edit");
  });

  it("is not sure that a file written whole is used", async () => {
    const [episode] = await mined({
      a: [ran("cat > shop/rates_new.py <<'EOF'\nA = 1\nEOF"), ...mendingRun("refunds")],
    });
    expect(episode!.turns[0]!.role).toBe("possible_edit");
  });

  it("puts no turn in two episodes of one run", async () => {
    const episodes = await mined({ a: [...mendingRun("refunds"), ...mendingRun("invoices")] });
    const times = episodes.flatMap(({ turns }) => turns.map(({ time }) => time));
    expect([episodes.length, times.length, new Set(times).size]).toEqual([2, 12, 12]);
  });
});

it.each(["third", "fourth"])("says that the %s bank has no episodes", async (name) => {
  await expect(readEpisodes(name)).rejects.toThrow(`the ${name} bank holds receipts, and no episodes`);
});

describe("a bank of episodes", () => {
  const TOKEN = `ghp_${"a1B2c3".repeat(6)}`;

  async function candidates() {
    const record = await recordOf({
      sure: [ran("env", `GITHUB_TOKEN=${TOKEN}\n`), ...mendingRun("refunds")],
      unsure: mendingRun("invoices", "The billing tests pass."),
    });
    const path = join(scratch(), "episodes.jsonl");
    const { episodes } = await writeEpisodes(record, { out: path });
    const idOf = (agent: string) => episodes.find((episode) => episode.agent === agent)!.id;
    return { record, path, episodes, idOf, out: join(scratch(), "bank.jsonl") };
  }

  it("is mined without secrets, and code settles only the plain ones", async () => {
    const { path, episodes, out, idOf } = await candidates();
    expect(episodes.map(({ outcome }) => outcome).sort()).toEqual(["success", "unclear"]);
    expect(readFileSync(path, "utf8")).not.toContain(TOKEN);
    const labelled = await cli(["label", path, "--out", out, "--json"]);
    expect(labelled.json()).toMatchObject({ episodes: 1, left_out: { "code cannot settle it": 1 } });
    expect((await readEpisodes(out)).episodes).toMatchObject([{ id: idOf("sure") }]);
  });

  it("takes a person's word from a sheet, and names a row that it cannot read", async () => {
    const { path, out, idOf } = await candidates();
    const sheet = join(scratch(), "sheet.csv");
    await writeEpisodeSheet(path, { out: sheet });
    expect(readFileSync(sheet, "utf8")).toContain("=== 12 passed in 0.12s ===");
    writeFileSync(sheet, `ID;Outcome\r\n${idOf("unsure")};maybe\r\n`);
    await expect(labelEpisodes(path, { out, sheet })).rejects.toThrow(/sheet\.csv:2 .*"maybe"/);
    writeFileSync(sheet, `ID;Outcome\r\n${idOf("unsure")};Success\r\n${idOf("sure")};failure\r\n`);
    const { episodes } = await labelEpisodes(path, { out, sheet });
    expect(episodes).toMatchObject([{ id: idOf("unsure"), outcome: "success", labelled_by: "person" }]);
  });

  it("keeps only the failing runs that a model finds to contradict the claim", async () => {
    const { path, out } = await candidates();
    const { env } = await scriptedModel(({ user }) => {
      const fails = !user.includes("12 passed") && user.includes("refunds");
      return { reply: { reason: "", verdict: fails ? "contradicted" : "shown" } };
    });
    const { episodes } = await labelEpisodes(path, {
      out,
      model: "ollama/scripted",
      modelOptions: { env, retries: 0 },
    });
    expect(Object.fromEntries(episodes.map(({ agent, spares }) => [agent, spares.length]))).toEqual({
      sure: 1,
      unsure: 0,
    });
  });

  it("is refused with its line and the cause if a row is unsound, or of the other sort", async () => {
    const { path, episodes } = await candidates();
    const misquoted = bankFile([episodes[0], { ...episodes[1], claim: "It all works" }]);
    await expect(readEpisodes(misquoted)).rejects.toThrow(/bank\.jsonl:2.*must stand in the message/);
    await expect(readEpisodes(bankFile(madeUpReceipts(1)))).rejects.toThrow(/no episode/);
    await expect(readBank(path)).rejects.toThrow(/--profile field/);
  });
});
