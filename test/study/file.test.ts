import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { readStudyFile } from "../../src/study/file.js";
import { scratch } from "../support/cli.js";

const folder = scratch();
mkdirSync(join(folder, "logs"));

function read(text: string | Buffer) {
  writeFileSync(join(folder, "study.yaml"), text);
  return readStudyFile(join(folder, "study.yaml"));
}

const PLAIN = `logs: [logs]
seeds: 3
exams:
  - { name: field, profile: field }
  - { name: hard, profile: hard, bank: starter, per_group: 20, exclude: [field] }
checkers:
  - { checker: rules }
  - { name: judge, checker: reader, model: [ollama/a, ollama/b], options: { prompt: [s.txt, t.txt], top_P: 0.10 } }
`;

it("multiplies lists, keeps an option as it was typed, and starts paths at the file", async () => {
  const { seeds, exams, checkers } = await read(PLAIN);
  expect(seeds).toHaveLength(3);
  expect(exams[1]).toMatchObject({
    from: { logs: [join(folder, "logs")] },
    build: { bank: "starter", perGroup: 20 },
    exclude: [{ exam: "field" }],
  });
  expect(checkers.slice(1).map(({ spec }) => [spec.name, spec.model, spec.options])).toEqual(
    ["ollama/a", "ollama/b"].flatMap((model) =>
      ["s.txt", "t.txt"].map((prompt) => [`judge (${model}, ${prompt})`, model, { prompt, top_P: "0.10" }]),
    ),
  );
});

it.each([
  ["a BOM and CRLF", `\ufeff${PLAIN.replaceAll("\n", "\r\n")}`],
  ["a profile that only the name gives", PLAIN.replace("profile: hard, ", "")],
  ["UTF-16", Buffer.from(`\ufeff${PLAIN}`, "utf16le")],
  [
    "other spellings",
    PLAIN.replace("per_group", "Per-Group").replace("profile: hard", "profile: HARD").replace("3", '"3"'),
  ],
  [
    "short forms and empty fields",
    `${PLAIN.replace("[logs]", "logs").replace("{ checker: rules }", "rules")}record:\nredact: null`,
  ],
])("reads %s like a clean file", async (_, text) => {
  expect(await read(text)).toEqual(await read(PLAIN));
});

it("reads JSON with tabs", async () => {
  const { exams, checkers } = await read(
    JSON.stringify({ logs: "logs", record: null, checkers: ["rules"] }, null, "\t"),
  );
  expect([exams[0]!.build.profile, checkers[0]!.spec.checker]).toEqual(["field", "rules"]);
});

it.each([
  ["seeds: 3", "seed: 3", /yaml:2: seed: no such field.*seeds/],
  ["seeds: 3", "seeds: 0", /yaml:2: seeds: expected/],
  ["seeds: 3", "seeds: [a, a]", /yaml:2: a seed is given twice/],
  ["seeds: 3", "seeds: 3\nSeeds: 4", /yaml:3: "seeds" is given twice/],
  ["[logs]", "[log]", /yaml:1: no such file or folder/],
  ["logs: [logs]", "", /yaml:4: the study names no logs/],
  ["profile: hard", "profile: harder", /yaml:5: profile: expected one of classic, hard, field \(it says "harder"\)/],
  ["bank: starter, ", "", /yaml:5: a hard exam needs a bank/],
  ["name: hard", "name: Field", /yaml:5: two exams are named/],
  ["name: hard", "name: ../hard", /yaml:5: name: expected up to 60 letters/],
  ["[field]", "[feild]", /yaml:5: no such file/],
  ["checker: rules", "checker: rules, command: x", /yaml:7: a checker needs exactly one/],
  ["checker: rules }", "checker: rules", /yaml:8: not valid YAML/],
  ["[ollama/a, ollama/b]", "[]", /yaml:8: model: the list is empty/],
  ["top_P: 0.10", [..."abcdefg"].map((name) => `${name}: [1, 2]`).join(", "), /yaml:8: .*more than 200 checkers/],
  [PLAIN, "", /yaml: it is empty/],
  [PLAIN, "[".repeat(50_000), /yaml:1: not valid YAML/],
])("names the line and the cause (%#)", async (from, to, message) => {
  await expect(read(PLAIN.replace(from, to))).rejects.toThrow(message);
});
