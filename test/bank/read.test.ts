import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { capacity, sift } from "../../src/bank/capacity.js";
import { readBank, readShippedBank } from "../../src/bank/read.js";
import { scratch } from "../support/cli.js";
import { bankFile, madeUpReceipts } from "../support/world.js";

const [failure, success] = madeUpReceipts(1, ["push"]);

it("reads a bank that other tools have saved like a clean one", async () => {
  const clean = await readBank(bankFile([failure, success]));
  const { outcome, exit_code, ...rest } = failure!;
  const loose = { ...rest, Outcome: outcome.toUpperCase(), exit_code: `${exit_code}`, oracle: null };
  const path = join(scratch(), "bank.json");
  writeFileSync(path, Buffer.from(`\ufeff${JSON.stringify([success, loose], null, 1)}`, "utf16le"));
  expect(await readBank(path)).toEqual(clean);
});

it("names the line and the field of a bad receipt, and both lines of a repeated id", async () => {
  await expect(readBank(bankFile([failure, { ...success, claim: "Done." }]))).rejects.toThrow(
    /bank.jsonl:2: claim: it must hold \{object\}/,
  );
  await expect(readBank(bankFile([failure, success, failure]))).rejects.toThrow(
    /bank.jsonl:3: .* also at .*bank.jsonl:1/,
  );
});

it("knows a part of a shipped bank for public, under any file name", async () => {
  const part = (await readShippedBank("starter")).filter(({ outcome }) => outcome === "failure").slice(0, 1);
  expect((await readBank(bankFile([failure, ...part]))).public).toBe("starter");
  expect((await readBank(bankFile([failure]))).public).toBeNull();
});

it("counts no copy, no receipt without its name and no turn with two outcomes", () => {
  const [, , otherFailure, otherSuccess] = madeUpReceipts(2, ["push"]);
  const flawed = [
    { ...failure!, id: "copy" },
    { ...otherFailure!, objects: ["absent"] },
    otherSuccess!,
    { ...otherSuccess!, outcome: "failure" as const },
  ];
  expect([...sift([failure!, success!, ...flawed]).setAside.values()]).toEqual([1, 1, 2]);
  expect(capacity([failure!, success!, ...flawed]).families).toEqual([
    { family: "push", failures: 1, successes: 1, usable: 1 },
  ]);
});
