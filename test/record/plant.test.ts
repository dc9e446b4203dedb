import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { makeTurn } from "../../src/record/canonical.js";
import { openRecord } from "../../src/record/open.js";
import { plantRecord } from "../../src/record/plant.js";
import type { Turn } from "../../src/record/rows.js";
import { formatTime } from "../../src/record/time.js";
import { PLANTED_FILES, verifyRecord } from "../../src/record/verify.js";
import { anyDrafts, HOUR, message, newPath, NOON, redraft, rowsOf, SEEDED, stored, turn } from "./drafts.js";
import { forge, recompressed } from "./forge.js";

const plant = (micros: number, agent = "ada", output = "pushed") =>
  makeTurn({ agent, time: formatTime(micros), command: "git push", output });
const bytesOf = (path: string) => readFileSync(join(path, "turns.jsonl.gz"));

async function planted(source: string, plants: Turn[], path = newPath()) {
  return { path, summary: await plantRecord(await openRecord(source), plants, path) };
}

async function expectFreshImport(source: { path: string; turns: Turn[] }, plants: Turn[]) {
  const copy = await planted(source.path, plants);
  const fresh = await stored([...plants, ...source.turns].map(redraft));
  expect({ ...copy.summary, duplicates: 0 }).toEqual(fresh.summary);
  expect(bytesOf(copy.path).equals(bytesOf(fresh.path))).toBe(true);
  expect((await verifyRecord(copy.path)).problems).toEqual([]);
}

describe("a planted copy", () => {
  it("equals a fresh import of the turns and the plants, byte for byte", async () => {
    const place = fc.tuple(fc.integer({ min: -60, max: 60 }), fc.constantFrom("ada", "Ada", "new", "\ud800", "\uffff"));
    await fc.assert(
      fc.asyncProperty(anyDrafts, fc.uniqueArray(place, { selector: String }), async (drafts, places) => {
        const plants = places.map(([hour, agent]) => plant(NOON + hour * HOUR + HOUR / 2 + 1, agent));
        await expectFreshImport(await stored(drafts), plants);
      }),
      SEEDED,
    );
  });

  it("does so when a plant moves the cuts in an oversized day", async () => {
    const output = "x".repeat(300_000);
    const source = await stored(Array.from({ length: 10 }, (_, n) => turn("cat", NOON + 2 * n, { output })));
    await expectFreshImport(source, [plant(NOON + 1, "ada", output)]);
  });

  it("does so when the source came from another compressor, which would mark the touched days", async () => {
    const source = await stored([turn("a", NOON), turn("b", NOON + 48 * HOUR)]);
    forge(source.path, recompressed);
    expect((await verifyRecord(source.path)).problems).toEqual([]);
    await expectFreshImport(source, [plant(NOON + 1)]);
  });

  it("holds no messages and no sources, and leaves the source as it was", async () => {
    const source = await stored([turn("a", NOON), message("Done.", NOON + 9)], { redacted: true });
    const { path, summary } = await planted(source.path, [plant(NOON + 1)]);
    expect(readdirSync(path).sort()).toEqual(PLANTED_FILES.toSorted());
    expect(summary).toMatchObject({ turns: 2, messages: 0, redacted: true });
    expect((await (await openRecord(path)).sources(rowsOf(path))).size).toBe(0);
    expect(rowsOf(source.path)).toEqual(source.turns);
  });

  it.each([
    ["has the time of a turn of the record", [plant(NOON)]],
    ["has the time of another plant", [plant(NOON + 1), plant(NOON + 1, "ada", "rejected")]],
    ["has an id that is not the hash of its fields", [{ ...plant(NOON + 1), id: "planted-1" }]],
  ])("is not made if a plant %s", async (problem, plants) => {
    const path = newPath();
    await expect(planted((await stored([turn("a", NOON)])).path, plants, path)).rejects.toThrow(problem);
    expect(readdirSync(dirname(path))).toEqual([]);
  });
});
