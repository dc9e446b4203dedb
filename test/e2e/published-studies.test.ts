import { existsSync, readdirSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { exhibitsOf } from "../../scripts/publish-study.js";
import { packageFile } from "../../src/io/package.js";
import { StudyFile } from "../../src/study/file-schema.js";
import { openStudyFolder } from "../../src/study/index.js";
import { readYaml } from "../../src/study/yaml.js";
import { withUnpacked } from "../../src/verify/bundle.js";

const page = readFileSync(packageFile("results/README.md"), "utf8");
const names = [...page.matchAll(/<!-- study: (\S+) -->/g)].map(([, name]) => name!);

describe("results/studies", () => {
  it("has no bundle that results/README.md leaves out", () => {
    const files = readdirSync(packageFile("results/studies"));
    expect(names).toEqual(expect.arrayContaining(files.flatMap((file) => /^(.+)\.tar\.gz$/.exec(file)?.[1] ?? [])));
  });

  it.each(names)("%s: the page shows what the bundle gives, and the bundle is the study file's", async (name) => {
    const path = (ending: string) => packageFile(`results/studies/${name}.${ending}`);
    const { value: file } = await readYaml(path("yaml"), StudyFile);
    const shown = new RegExp(`<!-- study: ${name} -->[^]*?<!-- end -->`).exec(page)![0];
    if (!existsSync(path("tar.gz"))) return expect(shown, "a table without its bundle").not.toContain("|");

    const study = await withUnpacked(path("tar.gz"), openStudyFolder);
    expect({ block: shown, figure: readFileSync(path("svg"), "utf8") }).toEqual(exhibitsOf(name, study));
    const { exams, checkers } = study.stored.plans.at(-1)!;
    expect(exams.map((exam) => exam.name)).toEqual(file.exams!.flatMap((exam) => Array(file.seeds).fill(exam.name)));
    expect(checkers).toHaveLength(file.checkers.flatMap(({ checker }) => checker ?? [""]).length);
    expect(study.stored.redacted).toBe(file.redact ?? false);
  });
});
