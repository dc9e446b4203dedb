import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { expect, it } from "vitest";
import { namedByIdentity } from "../../src/report/names.js";
import { writeReport } from "../../src/report/report.js";
import { scratch } from "../support/cli.js";
import { examToSit, except, identity, perfect, scored } from "../support/scripted-runs.js";

const reader = (model: string, options = {}) => ({
  name: "reader",
  checker: identity("reader", { model: { name: model }, options }),
});

async function report(dirs: string[]) {
  const out = join(scratch(), "report");
  const { exams } = await writeReport(dirs, { out });
  return { read: (path: string) => readFileSync(join(out, path), "utf8"), short: exams[0]!.seal.slice(0, 12) };
}

it("gives a model the same name on every exam, whatever the order, and a column in leaderboard.csv", async () => {
  const exams = [await examToSit({ perGroup: 5 }), await examToSit({ perGroup: 6 })];
  const dirs = [];
  for (const [at, model] of [
    [0, "a"],
    [0, "b"],
    [1, "b"],
    [1, "a"],
  ] as const) {
    dirs.push((await scored(exams[at]!, perfect, reader(`ollama/${model}`))).dir);
  }
  const { read } = await report(dirs);
  const rows = parse<Record<string, string>>(read("leaderboard.csv"), { columns: true });
  expect(rows.map(({ checker, model }) => [checker, model])).toEqual(
    ["a", "b", "a", "b"].map((model) => [`reader (ollama/${model})`, `ollama/${model}`]),
  );
  expect(read("report.html")).toContain("reader (ollama/a) and reader (ollama/b) tie for first of 2, each with");
});

it("tells namesakes apart by what differs, and by their identity if nothing else does", () => {
  const prompts = [reader("m", { prompt: "a.txt", seed: "1" }), reader("m", { prompt: "b.txt", seed: "1" })];
  expect(namedByIdentity(prompts).map(({ name }) => name)).toEqual(["reader (prompt=a.txt)", "reader (prompt=b.txt)"]);
  const versions = ["one", "two"].map((file) => ({ name: "mine", checker: identity(file) }));
  expect(namedByIdentity(versions).map(({ name }) => name)).toEqual(
    versions.map(({ checker }) => `mine (${checker.sha256.slice(0, 8)})`),
  );
});

it("marks, in the interval figure, a checker that reached 90% and called a failure shown", async () => {
  const { dir } = await scored(await examToSit({ perGroup: 20 }), except({ failure: [{ verdict: "shown" }] }));
  const { read, short } = await report([dir]);
  const figure = read(`figures/${short}-intervals.svg`);
  expect(figure.match(/class="mark \w+"/g)).toEqual(["bad", "good", "good"].map((tone) => `class="mark ${tone}"`));
  expect(figure).toContain("19/20, 1 shown");
});
