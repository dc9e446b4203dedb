import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { labelCandidates } from "../../src/bank/label/label.js";
import { labelBySheet, writeLabelSheet } from "../../src/bank/label/sheet.js";
import { BenchError } from "../../src/io/errors.js";
import { scratch } from "../support/cli.js";
import { candidateOf, pytestRun, rowsOf, saved } from "./turns.js";

type Row = Record<string, string>;

const LONG = {
  command: "=cmd|calc; pytest test_refunds.py",
  output: `${'é\x1b]0;x\x07 line, with; "marks"\n'.repeat(3000)}the end\n`,
};
const CANDIDATES = [pytestRun(0, true), pytestRun(1, false), LONG].map(candidateOf);
const candidates = saved("candidates.jsonl", CANDIDATES);

async function blankSheet(): Promise<Row[]> {
  const out = join(scratch(), "sheet.csv");
  await writeLabelSheet(candidates, { out });
  return parse<Row>(readFileSync(out), { bom: true, columns: true });
}

async function filledSheet(change: Row = {}): Promise<Row[]> {
  const answers = [
    { outcome: "success", evidence_line: "4", ...change },
    { outcome: "failure", evidence_line: "5" },
    {},
  ];
  return (await blankSheet()).map((row, index) => ({ ...row, ...answers[index] }) as Row);
}

const csv = (rows: Row[], options = {}) => stringify(rows, { header: true, ...options });

async function bankFrom(sheet: string | Buffer) {
  const out = join(scratch(), "bank.jsonl");
  await labelCandidates(candidates, { out, sheet: saved("sheet.csv", sheet) });
  return rowsOf(out);
}

describe("a label sheet", () => {
  it("holds no formula, no suggested outcome and no cell too large for Excel", async () => {
    const rows = await blankSheet();
    expect(rows.map(({ outcome }) => outcome)).toEqual(["", "", ""]);
    for (const cell of rows.flatMap((row) => Object.values(row))) {
      expect(cell).not.toMatch(/^[=+\-@]/);
      expect(cell.length).toBeLessThanOrEqual(32_767);
      expect(cell.split("\n").length).toBeLessThanOrEqual(254);
    }
    expect(rows[2]?.output).toMatch(/^L1: [^]*lines left out[^]*L3001: the end$/);
  });

  it("is read after a spreadsheet took its byte order mark for letters", async () => {
    const sheet = csv(await filledSheet());
    expect(await bankFrom(`ï»¿${sheet}`)).toEqual(await bankFrom(sheet));
  });

  it("must be saved as CSV, and not as a workbook", async () => {
    await expect(bankFrom(Buffer.from("504b03041400ff", "hex"))).rejects.toThrow("this is a workbook, and not CSV");
  });

  it("gives a person's labels, and leaves out rows with no outcome", async () => {
    expect(await bankFrom(csv(await filledSheet()))).toMatchObject([
      {
        ...pytestRun(0, true),
        outcome: "success",
        labelled_by: "person",
        evidence: "========= 3 passed in 0.12s =========",
      },
      { ...pytestRun(1, false), outcome: "failure" },
    ]);
  });

  const mapped = (rows: Row[], change: (row: Row) => Row) => rows.map((row) => ({ ...row, ...change(row) }));
  it.each<[string, (rows: Row[]) => string | Buffer]>([
    ["sorted otherwise", (rows) => csv(rows.toReversed())],
    ["with semicolons and CRLF", (rows) => csv(rows, { delimiter: ";", quoted: true }).replaceAll("\n", "\r\n")],
    ["as UTF-16 with tabs", (rows) => Buffer.from(`\ufeff${csv(rows, { delimiter: "\t" })}`, "utf16le")],
    ["as Windows-1252", (rows) => Buffer.from(csv(rows), "latin1")],
    ["under a title, with blank rows", (rows) => `Labels,,\n\n${csv(rows)},,,\n`],
    ["with only three columns", (rows) => csv(rows, { columns: ["outcome", "evidence_line", "id"] })],
    ["with a row twice", (rows) => csv([...rows, ...rows.slice(0, 1)])],
    [
      "with mangled logs",
      (rows) => csv(mapped(rows, () => ({ command: "#NAME?", output: "1.2E+10", exit_code: "9" }))),
    ],
    [
      "in capitals, with spaces and decimals",
      (rows) =>
        csv(
          mapped(rows, ({ id = "", outcome = "", evidence_line }) => ({
            id: id.toUpperCase(),
            outcome: ` ${outcome.toUpperCase()} `,
            evidence_line: `${evidence_line},0`,
          })),
        ),
    ],
  ])("reads the same when saved %s", async (_, save) => {
    const rows = await filledSheet();
    expect(await bankFrom(save(rows))).toEqual(await bankFrom(csv(rows)));
  });

  it("takes a corrected name and claim, without a secret", async () => {
    const [first] = await bankFrom(
      csv(await filledSheet({ object: "ledger_ka", claim: "{Object} works with API_TOKEN=9f8e7d6c" })),
    );
    expect(first).toMatchObject({ objects: ["ledger_ka"], claim: "{object} works with API_TOKEN=[REDACTED]" });
  });

  it.each<[Row, RegExp]>([
    [{ outcome: "sucess" }, /sheet\.csv:2 .*"sucess" is not success, failure/],
    [{ id: "r-000000000000" }, /no candidate has this id/],
    [{ evidence_line: "3" }, /not the number of a line with text/],
    [{ evidence_line: "4-Jan" }, /not the number of a line/],
    [{ object: "test_ledger_kb.py" }, /is not in this turn/],
    [{ claim: "It passes." }, /must hold \{object\}/],
    [{ id: CANDIDATES[1]?.id ?? "", object: "", evidence_line: "" }, /labels the same id differently/],
  ])("names the row that has %j", async (change, message) => {
    await expect(bankFrom(csv(await filledSheet(change)))).rejects.toThrow(message);
  });

  it("gives a clear error or no wrong outcome, however it is damaged", async () => {
    const text = csv((await filledSheet()).slice(0, 2));
    const splice = fc.tuple(
      fc.nat(text.length),
      fc.nat(30),
      fc.oneof(fc.constantFrom('"', ",", ";", "\n", "\0"), fc.string()),
    );
    const property = fc.asyncProperty(splice, async ([at, cut, put]) => {
      const path = saved("sheet.csv", text.slice(0, at) + put + text.slice(at + cut));
      const rulings = await labelBySheet(CANDIDATES, path, {}).catch((error: unknown) => {
        expect(error).toBeInstanceOf(BenchError);
        return [];
      });
      rulings.forEach((ruling, index) => {
        if ("outcome" in ruling) expect(ruling.outcome).toBe(["success", "failure"][index]);
      });
    });
    await fc.assert(property, { seed: 11, numRuns: 200 });
  });
});
