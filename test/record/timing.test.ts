import fc from "fast-check";
import { describe, expect, it } from "vitest";
import type { Draft } from "../../src/record/rows.js";
import { formatTime, microsOf } from "../../src/record/time.js";
import { HOUR, message, microsIn, NOON, stored, turn } from "./drafts.js";

/** Turns and messages together, by time. */
async function timeline(drafts: Draft[]) {
  const { turns, messages, summary } = await stored(drafts);
  const rows = [...turns, ...messages].sort((a, b) => (a.time < b.time ? -1 : 1));
  const times = rows.map(({ time }) => microsIn(time));
  const gaps = times.slice(1).map((time, n) => time - (times[n] ?? NaN));
  return { order: rows.map((row) => ("text" in row ? row.text : row.command)).join(" "), times, gaps, ...summary };
}

const inFile = (file: string, drafts: Draft[]) => drafts.map((draft) => ({ ...draft, source: { file } }));

describe("given times", () => {
  it.each([
    ["untimed", undefined],
    ["tied", NOON],
  ])("keep %s turns and messages in their input order, with room between them", async (_, micros) => {
    const { order, gaps } = await timeline([turn("z", micros), message("y", micros), turn("x", micros)]);
    expect(order).toBe("z y x");
    expect(Math.min(...gaps)).toBeGreaterThanOrEqual(40);
  });

  it("put an untimed row after the timed row before it, and move no timed row", async () => {
    const { order, times } = await timeline([turn("a"), turn("d", NOON + 900), turn("e"), turn("b", NOON), turn("c")]);
    expect(order).toBe("a b c d e");
    expect([times[1], times[3]]).toEqual([NOON, NOON + 900]);
    expect(times[0]).toBeGreaterThan(NOON - HOUR);
  });

  it("lie on no grid, even when one command repeats", async () => {
    const { gaps } = await timeline(Array.from({ length: 400 }, () => turn("ls")));
    const sorted = gaps.toSorted((a, b) => a - b);
    expect(new Set(gaps).size).toBeGreaterThan(390);
    expect(sorted[360]).toBeGreaterThan(20 * (sorted[40] ?? NaN));
  });

  it("fit a long untimed run into six hours", async () => {
    const { times, gaps } = await timeline(Array.from({ length: 10_000 }, (_, n) => turn(`step ${n}`)));
    expect((times.at(-1) ?? NaN) - (times[0] ?? NaN)).toBeLessThan(6 * HOUR);
    expect(Math.min(...gaps)).toBeGreaterThan(1000);
  });

  it("move a later row only when no microsecond is free before it", async () => {
    const { order, times } = await timeline([
      turn("a", NOON),
      turn("b", NOON),
      turn("c", NOON + 1),
      turn("d", NOON + 9),
    ]);
    expect(order).toBe("a b c d");
    expect(times).toEqual([NOON, NOON + 1, NOON + 2, NOON + 9]);
  });
});

describe("copies of a log", () => {
  const log = [turn("a", NOON), turn("a", NOON), turn("b"), message("c", NOON), turn("d", NOON + HOUR)];

  it("add nothing, while a command repeated in one file is kept", async () => {
    const twice = await timeline([...log, ...inFile("copy.jsonl.gz", log)]);
    expect(twice).toMatchObject({ order: "a a b c d", duplicates: 5, sha256: (await timeline(log)).sha256 });
  });

  it("add only what is new when they are longer, in either order", async () => {
    const [short, long] = [inFile("early", log.slice(0, 1)), inFile("late", log)];
    const expected = { duplicates: 1, sha256: (await timeline(log)).sha256 };
    expect(await timeline([...short, ...long])).toMatchObject(expected);
    expect(await timeline([...long, ...short])).toMatchObject(expected);
  });

  it("replace a call that had no result yet by the finished one", async () => {
    const waiting = turn("deploy", NOON, { output: "", status: "unanswered" });
    const { turns, summary } = await stored([waiting, ...inFile("late", [turn("deploy", NOON)])]);
    expect(turns).toMatchObject([{ output: "ok" }]);
    expect(summary.duplicates).toBe(1);
    expect((await stored([waiting, turn("deploy", NOON)])).turns).toHaveLength(2);
  });

  it("are not suspected in untimed rows, or in rows that differ", async () => {
    const other = inFile("other", [turn("a"), turn("b", NOON, { output: "failed" })]);
    expect(await timeline([turn("a"), turn("b", NOON), ...other])).toMatchObject({ turns: 4, duplicates: 0 });
  });
});

describe("a stored time", () => {
  it("agrees with Date, and reads back exactly", () => {
    fc.assert(
      fc.property(fc.integer({ min: -8e12, max: 8e12 }), fc.integer({ min: 0, max: 999 }), (millis, rest) => {
        const time = new Date(millis).toISOString().replace("Z", `${String(rest).padStart(3, "0")}Z`);
        expect(formatTime(millis * 1000 + rest)).toBe(time);
        expect(microsOf(time)).toBe(millis * 1000 + rest);
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});
