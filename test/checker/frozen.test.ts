import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { frozenLibrary, KEPT_LIBRARY, LIVE_LIBRARY, type Library } from "../../src/checker/library.js";
import { asRecorded, filesToKeep, packChecker, versionsOf, type CheckerSpec } from "../../src/checker/index.js";
import { rerunResult } from "../../src/publish/rerun.js";
import { askCases, prepareChecker, runExam } from "../../src/run/index.js";
import { scoreRun } from "../../src/publish/index.js";
import { admitChecker } from "../../src/claims/admit.js";
import { packageFile } from "../../src/io/package.js";
import { scratch } from "../support/cli.js";
import { needProgram } from "../support/needs.js";
import { examFolder, folderWith, moduleWith } from "../run/support.js";

const pack = (spec: CheckerSpec, library?: Library) => packChecker(spec, { library });
const hash = async (spec: CheckerSpec, library?: Library) => (await pack(spec, library)).identity.sha256;
const published = (name: string) =>
  JSON.parse(readFileSync(packageFile(`results/fresh-classic/${name}/run.json`), "utf8")).checker;
/** A library whose files are those of `base`, after an edit. */
const edited = (base: Library, edit: (path: string, text?: string) => string | undefined): Library => ({
  read: (path) => edit(path, base.read(path)),
});
const USES_KIT = moduleWith(
  "return { verdict: rankTurns('', []) };",
  'import { rankTurns } from "receipt-bench/checker";',
);

describe("a frozen built-in", () => {
  it.each<[string, CheckerSpec]>([
    ["rules", { checker: "rules@1" }],
    ["fail-closed", { checker: "fail-closed@1", parts: ["rules"] }],
    ["pair", { checker: "pair@1", parts: ["rules@1", "keyword"], options: { rule: "both-shown" } }],
  ])("has the identity that its release gave %s", async (name, spec) => {
    expect((await pack(spec)).identity).toEqual(published(name));
  });

  it("can be paired with the latest version of itself", async () => {
    const { name, identity } = await pack({ checker: "pair", parts: ["rules@1", "rules"], options: { rule: "agree" } });
    expect([name, identity.entry]).toEqual(["agree(rules@1, rules)", ["pair", "rules@1", "rules"]]);
  });

  it("is refused in a version that was never released", async () => {
    await expect(pack({ checker: "rules@99" })).rejects.toThrow("there is no version 99 of rules");
  });

  it("judges in place of the latest when the certificate names it, and says so", async () => {
    const warnings: string[] = [];
    const certificate = packageFile("results/corpus/rules");
    const { standing } = await admitChecker({
      checker: { checker: "rules" },
      certificate,
      onWarning: (w) => warnings.push(w),
    });
    expect(standing).toMatchObject({ certified: true, checker: { name: "rules@1" } });
    expect(warnings).toContainEqual(expect.stringContaining("running rules@1"));
  });

  it("serves a user's unchanged module as its kit, and no changed one", async () => {
    const spec = { checker: "a.mjs", cwd: folderWith({ "a.mjs": USES_KIT }) };
    const { identity } = await pack(spec, await frozenLibrary(1));
    expect((await asRecorded(await pack(spec), identity)).identity).toEqual(identity);
    writeFileSync(join(spec.cwd, "a.mjs"), USES_KIT.replace("''", "'x'"));
    expect((await asRecorded(await pack(spec), identity)).identity.sha256).not.toBe(identity.sha256);
  });
});

describe("an unchanged checker that sat an exam before an upgrade", () => {
  it("makes its second attempt, and not another first one", async () => {
    const [exam, out] = [join(scratch(), "exam"), join(scratch(), "out")];
    cpSync(packageFile("exams/published/classic"), exam, { recursive: true });
    const { header } = await runExam({ exam, checker: { checker: "always-shown" }, out });
    expect(header).toMatchObject({ checker: published("always-shown"), attempt: { by_checker: 2 } });
  });
});

describe("the hash of a built-in's code", async () => {
  const base = edited(await frozenLibrary(1), (_, text) => text);
  const before = await hash({ checker: "rules" }, base);

  // If an upgrade of esbuild fails this, it would void every certificate of a module.
  it("stays the same from release to release", () => {
    expect(before).toBe("add90bcac8a043b921b247fc15ca9a861e20887ebed1c2cc41c4aafa10e165ea");
  });

  it("ignores comments", async () => {
    const commented = edited(base, (_, text) => text && `// A note.\n${text}\n/* Another. */`);
    expect(await hash({ checker: "rules" }, commented)).toBe(before);
  });

  it("ignores where the files lie", async () => {
    const moved = edited(base, (path, text) =>
      (path.endsWith("/terms.ts") ? base.read(path.replace("terms", "words")) : text)?.replaceAll(
        "/words.js",
        "/terms.js",
      ),
    );
    const { identity } = await pack({ checker: "rules" }, moved);
    expect(identity.files.map(({ path }) => path)).toContain("receipt-bench/src/reading/terms.ts");
    expect(identity.sha256).toBe(before);
  });

  it("notices one word of code", async () => {
    const changed = edited(base, (_, text) => text?.replace("No turn names", "Nothing names"));
    expect(await hash({ checker: "rules" }, changed)).not.toBe(before);
  });
});

describe("what a result keeps", () => {
  it("reruns a built-in that no release ships, but only on trust", async () => {
    const { exam, out, seal, key } = await examFolder();
    const library = edited(LIVE_LIBRARY, (path, text) =>
      path.endsWith("always-shown.ts") ? text?.replace('"shown"', '"contradicted"') : text,
    );
    const spec = { checker: "always-shown" };
    const checker = { ...(await prepareChecker(spec)), ...(await pack(spec, library)) };
    await askCases({ checker, claims: key.claims, record: join(exam, "record"), seal, exam, out });
    await scoreRun(out);
    expect((await filesToKeep(checker, {})).map(({ path }) => path)).toEqual([KEPT_LIBRARY]);
    await expect(rerunResult(out)).rejects.toThrow("would execute code that came with the result");
    expect(await rerunResult(out, { trust: true })).toMatchObject({ status: "same", checker_changes: [] });

    // As a study's bundle has it: the library is with the checker's result on another exam.
    const study = folderWith({ "plans.json": "" });
    const [first, second] = [join(study, "results/a-1/mine"), join(study, "results/a-2/mine")];
    for (const copy of [first, second]) cpSync(out, copy, { recursive: true });
    rmSync(join(second, "checker"), { recursive: true });
    expect(await rerunResult(second, { trust: true, exam })).toMatchObject({ status: "same", checker_changes: [] });
  });

  it("names the versions of Node and of the packages that are imported", async () => {
    const cwd = folderWith({
      "a.mjs": 'import "@my/tool/deep.js";',
      "node_modules/@my/tool/deep.js": "",
      "node_modules/@my/tool/package.json": '{"name": "@my/tool", "version": "1.2.3"}',
    });
    for (const spec of [{ checker: "a.mjs" }, { command: [process.execPath, "a.mjs"] }]) {
      expect(await versionsOf((await pack({ ...spec, cwd })).source)).toEqual({
        runtimes: { node: process.versions.node },
        node_packages: { "@my/tool": "1.2.3" },
        python_packages: {},
      });
    }
  });

  it("names the versions of Python and of its packages", async (context) => {
    needProgram(context, "python3");

    const cwd = folderWith({ "a.py": "" });
    execFileSync("python3", ["-m", "venv", "--without-pip", "env"], { cwd });
    const ask = "import site, platform; print(site.getsitepackages()[0], platform.python_version())";
    const [site, python] = execFileSync("env/bin/python", ["-c", ask], { cwd, encoding: "utf8" }).trim().split(" ");
    folderWith({ "my_model-0.4.1.dist-info/METADATA": "" }, site);
    const versions = await versionsOf((await pack({ command: "env/bin/python a.py", cwd })).source);
    expect(versions).toEqual({ runtimes: { python }, node_packages: {}, python_packages: { my_model: "0.4.1" } });
  });
});
