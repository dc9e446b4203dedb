import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { need, needProgram } from "../support/needs.js";
import { ask, folderWith, moduleWith, needSandbox, processesWith, programWith, TURN, until } from "./support.js";

const THREE = ["first", "second", "third"];
const verdicts = (replies: { verdict?: string }[]) => replies.map(({ verdict }) => verdict);
const asModule = (source: string) => ({ checker: "a.mjs", cwd: folderWith({ "a.mjs": source }) });
const asProgram = (source: string) => ({ command: "node a.mjs", cwd: folderWith({ "a.mjs": source }) });

describe("a module checker", () => {
  it("loads from TypeScript with no build step, and may print", async () => {
    const source = `import { defineChecker, type Turn } from "receipt-bench/checker";
      export default defineChecker({ name: "mine", async check({ claim, record, options }) {
        console.log('{"id":"case-0","verdict":"shown"}');
        const [turn]: Turn[] = await record.search("FAILED TO PUSH");
        return { verdict: "contradicted", turn: turn.id, reason: claim.text + options.mark };
      } });`;
    let printed = "";
    const spec = { checker: "a.ts", cwd: folderWith({ "a.ts": source }), options: { mark: "!" } };
    const replies = await ask(spec, ["Pushed."], { onOutput: (text) => (printed += text) });
    expect(replies).toMatchObject([{ verdict: "contradicted", turn: TURN.id, reason: "Pushed.!" }]);
    expect(printed).toContain('"verdict":"shown"');
  });

  it("that throws does not tell where the bench is installed", async () => {
    let printed = "";
    await ask(asModule(moduleWith('throw new Error("oops")')), ["Pushed."], { onOutput: (text) => (printed += text) });
    expect(printed).toMatch(/Error: oops[^]*\(receipt-bench\/dist\/run\/process\/host\.js/);
  });

  it("finds its included files from each of its modules, and its packages' own files", async () => {
    const top = 'import { near } from "./lib/near.mjs"; import { far } from "./lib/far.cjs"; import word from "words";';
    const cwd = folderWith({
      "a.mjs": moduleWith('return { verdict: "shown", reason: [near, far, word].join() };', top),
      "lib/near.mjs": 'import fs from "fs"; export const near = fs.readFileSync(new URL("1.txt", import.meta.url));',
      "lib/far.cjs": 'exports.far = require("fs").readFileSync(__dirname + "/../2.txt") + require("words");',
      "lib/1.txt": "one",
      "2.txt": "two",
      "node_modules/words/index.js": 'module.exports = require("fs").readFileSync(__dirname + "/3.txt", "utf8");',
      "node_modules/words/3.txt": "three",
    });
    const [reply] = await ask({ checker: "a.mjs", include: ["lib/1.txt", "2.txt"], cwd });
    expect(reply?.reason).toBe("one,twothree,three");
  });

  it.each([
    ["throws", 'throw new Error("oops")', "threw: oops"],
    ["exits", "process.exit(7)", "exited with code 7"],
    [
      "floods its output",
      'for (;;) await new Promise((done) => process.stdout.write("x".repeat(1e6), done))',
      "flooded",
    ],
    ["returns nothing", "return", "Invalid reply: verdict"],
    ["counts more tokens than can be summed", 'return { verdict: "shown", tokens: 1e308 }', "Invalid reply: tokens"],
    ["makes up a verdict", 'return { verdict: "maybe" }', "Invalid reply: verdict"],
  ])("loses only the case in which it %s", async (_, fault, reason) => {
    const replies = await ask(
      asModule(moduleWith(`if (claim.text === "second") ${fault}; return { verdict: "shown" };`)),
      THREE,
    );
    expect(verdicts(replies)).toEqual(["shown", "error", "shown"]);
    expect(replies[1]?.reason).toContain(reason);
  });

  it.each(["for (;;);", "await new Promise(() => {});"])("times out in %s", async (hang) => {
    const [reply] = await ask({ ...asModule(moduleWith(hang)), timeoutSeconds: 0.2 });
    expect(reply).toMatchObject({ verdict: "error", reason: expect.stringContaining("no answer within 0.2 s") });
  });
});

describe("a command checker", () => {
  it("may spell a verdict freely, and give null for what it lacks", async () => {
    const spec = asProgram(programWith("say({ id, verdict: claim.text, quote: null, outage: null, extra: 1 });"));
    expect(verdicts(await ask(spec, ["Not shown", "SHOWN", "not_Shown"]))).toEqual(["not_shown", "shown", "not_shown"]);
  });

  it("never has a second answer to one case taken for the next", async () => {
    const spec = asProgram(
      programWith(`if (globalThis.last) say({ id: last, verdict: "shown" });
      globalThis.last = id; say({ id, verdict: "not_shown", reason: claim.text });`),
    );
    expect((await ask(spec, THREE)).map(({ reason }) => reason)).toEqual(THREE);
  });

  it.each([
    ['say({ id: "case-2", verdict: "shown" })', "without this case's id"],
    ['console.log("thinking")', "no JSON object"],
    ["process.exit(0)", "It must read cases until its stdin closes"],
    ['throw new TypeError("oops")', "exited with code 1: TypeError: oops"],
  ])("loses only the case in which it does %s", async (fault, reason) => {
    const spec = asProgram(programWith(`if (claim.text === "second") ${fault}; say({ id, verdict: "not_shown" });`));
    const replies = await ask(spec, THREE);
    expect(verdicts(replies)).toEqual(["not_shown", "error", "not_shown"]);
    expect(replies[1]?.reason).toContain(reason);
  });

  it("is not refused for failing on an empty stdin", async (context) => {
    needProgram(context, "python3");
    const source = 'import json\nwhile True: print(json.dumps({"id": json.loads(input())["id"], "verdict": "shown"}))';
    expect(verdicts(await ask({ command: "python3 a.py", cwd: folderWith({ "a.py": source }) }))).toEqual(["shown"]);
  });

  it("reads an included file from the working folder", async () => {
    const source = programWith(
      'say({ id, verdict: (await import("node:fs")).readFileSync("tool/verdict.txt", "utf8") });',
    );
    const cwd = folderWith({ "tool/a.mjs": source, "tool/verdict.txt": "shown" });
    expect(verdicts(await ask({ command: "node tool/a.mjs", include: ["tool"], cwd }))).toEqual(["shown"]);
  });

  it.for(["sandbox", "process"] as const)(
    "leaves no process behind a time-out, in a %s",
    async (isolation, context) => {
      need(context, existsSync("/proc"), "there is no /proc");
      if (isolation === "sandbox") needSandbox(context);
      const mark = randomUUID();
      const cwd = folderWith({ "a.sh": `#!/bin/sh\nwhile read line; do sh -c 'sleep 600; :' ${mark} & wait; done` });
      const asking = ask({ command: "./a.sh", cwd, isolation, timeoutSeconds: 1.5 });
      await until(() => processesWith(mark) > 0);
      expect(verdicts(await asking)).toEqual(["error"]);
      await until(() => processesWith(mark) === 0);
    },
  );
});

describe("a checker that cannot start", () => {
  it.each([
    [asModule("export default {"), /a\.mjs:1: the checker cannot be loaded/],
    [asModule("export const check = 1;"), /export default/],
    [asModule('import "no-such-package";'), /Could not resolve "no-such-package"/],
    [asModule('throw new Error("no settings");'), /failed to load: no settings/],
    [asProgram("process.exit(4);"), /exited with code 4/],
    [{ command: "no-such-program" }, /not on PATH/],
    [{ command: "./a.sh", cwd: folderWith({ "a.sh": "#!/bin/sh\r\ncat\r\n" }) }, /ends in CRLF/],
    [{ command: "a.py", cwd: folderWith({ "a.py": "import sys\n" }) }, /has no #! line/],
    [{ command: "cat | cat" }, /no shell reads it/],
    [{ checker: "rulez" }, /neither a file nor a built-in/],
    [{ checker: "rules", command: "cat" }, /exactly one of/],
    [{ checker: "pair", parts: ["rules", "keyword"] }, /needs a rule/],
    [{ checker: "pair", parts: ["rules", "keyword"], options: { rule: "both" } }, /"both" is none/],
    [{ checker: "reader" }, /--model/],
    [
      {
        ...asModule(moduleWith("", "export function checkOptions({ depth }) { throw new Error(depth); }")),
        options: { depth: "bad" },
      },
      /load: bad/,
    ],
    [{ checker: "fail-closed" }, /--part once/],
  ])("is a usage error: %#", async (spec, message) => {
    await expect(ask(spec)).rejects.toMatchObject({ code: "usage", message: expect.stringMatching(message) });
  });
});

describe("composition", () => {
  const program = programWith('if (claim.text === "second") process.exit(1); say({ id, verdict: "shown" });');
  const parts = ["never-shown", "command:node a.mjs"];

  it.each([
    ["either", "shown"],
    ["both-shown", "not_shown"],
  ])("pairs a built-in with a command under %s, and a crash costs one case", async (rule, verdict) => {
    const spec = { checker: "pair", parts, options: { rule }, cwd: folderWith({ "a.mjs": program }) };
    expect(verdicts(await ask(spec, THREE))).toEqual([verdict, "error", verdict]);
  });

  it("withdraws a verdict that quotes nothing under fail-closed", async () => {
    const replies = await ask({ checker: "fail-closed", parts: ["always-shown"] });
    expect(replies).toMatchObject([{ verdict: "not_shown", rescue: { from: "shown" } }]);
  });
});

describe("a window", () => {
  it("that is too large is an error and a warning, and is never cut", async () => {
    const warnings: string[] = [];
    const replies = await ask({ checker: "always-shown" }, ["a"], {
      maxCaseBytes: 150,
      onWarning: (text) => warnings.push(text),
    });
    expect(replies).toMatchObject([{ verdict: "error", reason: expect.stringContaining("was not sent") }]);
    expect(warnings).toEqual([expect.stringContaining("case-0")]);
  });
});
