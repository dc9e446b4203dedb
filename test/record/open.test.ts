import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { isRecord, openRecord } from "../../src/record/open.js";
import { findWords } from "../../src/record/scan.js";
import { scratch } from "../support/cli.js";
import { anyDrafts, collect, HOUR, message, microsIn, NOON, SEEDED, stored, turn } from "./drafts.js";

describe("an open record", () => {
  it("gives a window from 24 hours before the claim up to, but not including, its time", async () => {
    const offsets = [-24 * HOUR - 1, -24 * HOUR, -1, 0];
    const { path } = await stored([...offsets.map((n) => turn(`${n}`, NOON + n)), turn("x", NOON - 5, { agent: "b" })]);
    const window = await (await openRecord(path)).window({ agent: "ada", time: "2026-01-02T12:00:00.000000Z" });
    expect(window.map(({ command }) => Number(command))).toEqual([-24 * HOUR, -1]);
  });

  it("refuses a claim's time in another spelling, which would not sort among stored times", async () => {
    const record = await openRecord((await stored([turn("a", NOON)])).path);
    await expect(record.window({ agent: "ada", time: "2026-01-02T14:00:00.000+01:00" })).rejects.toThrow("a time like");
  });

  it("gives the rows that a filter over the unzipped files gives", async () => {
    await fc.assert(
      fc.asyncProperty(anyDrafts, async (drafts) => {
        const { path, turns, messages } = await stored(drafts);
        const record = await openRecord(path);
        expect(await collect(record.turns())).toEqual(turns);
        expect(await collect(record.messages())).toEqual(messages);
        for (const { agent, time } of [...turns, ...messages]) {
          const own = turns.filter((row) => row.agent === agent);
          const recent = own.filter((row) => row.time < time && microsIn(row.time) >= microsIn(time) - 24 * HOUR);
          expect(await record.window({ agent, time })).toEqual(recent);
          expect(await collect(record.turns({ agent, from: time }))).toEqual(own.filter((row) => row.time >= time));
          expect(await collect(record.turns({ before: time }))).toEqual(turns.filter((row) => row.time < time));
        }
        await record.close();
      }),
      { ...SEEDED, numRuns: 10 },
    );
  });

  it("counts each agent's rows, and lists the chunks", async () => {
    const record = await openRecord((await stored([message("a", NOON), turn("b", NOON, { agent: "Bo" })])).path);
    expect(record.agents()).toEqual([
      { agent: "Bo", turns: 1, messages: 0 },
      { agent: "ada", turns: 0, messages: 1 },
    ]);
    expect(record.chunks()).toMatchObject([{ agent: "Bo", first: "2026-01-02T12:00:00.000000Z", rows: 1 }]);
  });

  it("leads from every row back to its place in the log", async () => {
    const file = "long/".repeat(400);
    const drafts = Array.from({ length: 1500 }, (_, line) => {
      const micros = NOON + ((line * 7919) % 1500) * HOUR;
      return { ...(line % 5 ? turn(`${line}`, micros) : message(`${line}`, micros)), source: { file, line } };
    });
    const { path, turns, messages } = await stored(drafts);
    const sources = await (await openRecord(path)).sources([...messages, ...turns]);
    expect(turns.map(({ id }) => `${sources.get(id)?.line}`)).toEqual(turns.map(({ command }) => command));
    expect(messages.map(({ id }) => `${sources.get(id)?.line}`)).toEqual(messages.map(({ text }) => text));
  });

  it("refuses a damaged chunk rather than give a short window", async () => {
    const { path } = await stored([turn("a", NOON)]);
    writeFileSync(join(path, "turns.jsonl.gz"), readFileSync(join(path, "turns.jsonl.gz")).subarray(0, 30));
    const window = (await openRecord(path)).window({ agent: "ada", time: "2026-01-02T13:00:00.000000Z" });
    await expect(window).rejects.toThrow("chunk 1 (ada, 2026-01-02): the file ends before it does");
  });

  it("is not found in another folder", async () => {
    expect([isRecord(scratch()), isRecord((await stored([])).path)]).toEqual([false, true]);
    await expect(openRecord(scratch())).rejects.toThrow("this is not a record");
  });
});

describe("the search for words", () => {
  const search = async (output: string, words: string[]) => {
    const { path } = await stored([turn("ls", NOON, { output }), message("I told Vellmor.")]);
    return [...(await findWords(await openRecord(path), words))];
  };

  it("finds nested and overlapping words, in any case, in turns and messages", async () => {
    const words = ["quorbanix", "orbani", "banixel", "vellmor"];
    expect(await search("xQUORBANIXELs", [...words, "absent"])).toEqual(words);
  });

  it("reads decoded text, not JSON's escapes or field names", async () => {
    expect(await search("\nimbus \tundra", ["nimbus", "tundra", "output", "imbus"])).toEqual(["imbus"]);
    expect(await search('say "Größe"\n', ['"größe"\n', "grösse"])).toEqual(['"größe"\n']);
    expect(await search("\u212aelvin", ["kelvin"])).toEqual(["kelvin"]);
  });

  it("agrees with String.includes", async () => {
    const text = (minLength: number, maxLength: number) =>
      fc.string({ unit: fc.constantFrom(..."qQwW0"), minLength, maxLength, size: "max" });
    const words = fc.integer({ min: 1, max: 8 }).chain((least) => fc.uniqueArray(text(least, 9), { minLength: 40 }));
    await fc.assert(
      fc.asyncProperty(text(0, 900), words, fc.boolean(), async (output, plain, mixed) => {
        const words = mixed ? [...plain, "éééééééé"] : plain;
        const expected = words.filter((word) => output.toLowerCase().includes(word.toLowerCase()));
        expect(await search(output, words)).toEqual(expected);
      }),
      SEEDED,
    );
  });
});
