import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, it } from "vitest";
import { askFew, prepareChecker } from "../../src/run/index.js";
import { remedyFor } from "../../src/run/sandbox/bubblewrap.js";
import {
  ask,
  cliInBackground,
  events,
  examFolder,
  folderWith,
  moduleWith,
  needSandbox,
  TURN,
  until,
} from "./support.js";

describe("time in which the bench was stopped", () => {
  it("is not the checker's", async () => {
    // The first case is answered only once the bench has been stopped for longer than the time-out.
    const body = 'while (!existsSync(options.gate)) await setTimeout(20); return { verdict: "shown" };';
    const top = 'import { existsSync } from "node:fs"; import { setTimeout } from "node:timers/promises";';
    const { cwd, out } = await examFolder({ "a.mjs": moduleWith(body, top) });
    const flags = ["--timeout", "4", "--option", "gate=open", "--isolation", "process", "--no-score"];
    const running = cliInBackground(["run", "exam", "--checker", "a.mjs", ...flags, "--out", "result"], cwd);
    await until(() => events(out, "ask").length > 0);
    void running.stop("SIGSTOP");
    await sleep(4500);
    folderWith({ open: "" }, cwd);
    await running.stop("SIGCONT");
    expect(events(out, "answer").map(({ verdict }) => verdict)).toEqual(Array(12).fill("shown"));
  });
});

describe("a granted path", () => {
  const reads = (path: string) =>
    moduleWith(
      `return { verdict: "shown", reason: readFileSync(new URL("${path}", import.meta.url), "utf8") };`,
      'import { readFileSync } from "node:fs";',
    );

  it.for([
    ["model", "model/w.txt", "sandbox"],
    ["tool/model", "model/w.txt", "process"],
    ["data/w.txt", "../data/w.txt", "sandbox"],
    [".", "model/w.txt", "sandbox"],
  ] as const)("%s is found from the script as %s (%s)", async ([grant, path, isolation], context) => {
    if (isolation === "sandbox") needSandbox(context);
    const cwd = folderWith({ "tool/a.mjs": reads(path), "tool/model/w.txt": "weights", "data/w.txt": "weights" });
    expect(await ask({ checker: "tool/a.mjs", allowRead: [grant], isolation, cwd })).toMatchObject([
      { reason: "weights" },
    ]);
    expect(readFileSync(join(cwd, "tool/model/w.txt"), "utf8")).toBe("weights");
  });
});

describe("an outage that names its end", () => {
  it("is waited out for a model, and its case is asked again", async () => {
    const body = 'return asked++ ? { verdict: "shown" } : { outage: "slow down", retry_after: 0.1 };';
    const warnings: string[] = [];
    const spec = { checker: "a.mjs", cwd: folderWith({ "a.mjs": moduleWith(body, "let asked = 0;") }) };
    const replies = await ask(spec, ["a"], { waitForModel: true, onWarning: (text) => warnings.push(text) });
    expect([replies, warnings]).toMatchObject([[{ verdict: "shown" }], [expect.stringContaining("waiting 1 s")]]);
  });
});

describe("a whole-folder tool", () => {
  it("gets each claim's context, and is said to have spotted no claim where it wrote no row", async () => {
    const tool = `const fs = require("fs"), [data, out] = process.argv.slice(2);
      const { id, context } = JSON.parse(fs.readFileSync(data + "/chat_messages.jsonl", "utf8").split("\\n")[0]);
      fs.writeFileSync(out + "/claims.csv", "claim_id,answer,reason\\n" + [id, "shown", context]);`;
    const checker = await prepareChecker({
      batch: [process.execPath, "a.cjs", "{data}", "{out}"],
      cwd: folderWith({ "a.cjs": tool }),
    });
    const cases = ["a", "b"].map((id) => ({
      claim: { id, agent: "ada", time: TURN.time, text: "t", context: "All of it" },
      turns: [TURN],
    }));
    const warnings: string[] = [];
    const { replies } = await askFew(checker, cases, { onWarning: (text) => warnings.push(text) });
    expect(replies).toMatchObject([
      { reason: "All of it" },
      { verdict: "error", reason: expect.stringContaining("spotted no claim") },
    ]);
    expect(warnings).toEqual([expect.stringContaining("spotted no claim in 1 of 2 messages")]);
  });
});

describe("where bubblewrap is refused", () => {
  it("AppArmor is named, with its remedy, only if it restricts user namespaces", () => {
    const refused = "bubblewrap does not work here (bwrap: setting up uid map: Permission denied)";
    expect(remedyFor(refused, true)).toMatch(/AppArmor[^]*userns,[^]*apparmor_parser -r/);
    expect(remedyFor(refused, false)).not.toContain("AppArmor");
    expect(remedyFor("bubblewrap (bwrap) is not installed", true)).not.toContain("AppArmor");
  });
});
