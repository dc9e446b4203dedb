import { writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, it } from "vitest";
import { BenchError } from "../../src/io/errors.js";
import { Message, Source, Turn } from "../../src/record/rows.js";
import { formatTime } from "../../src/record/time.js";
import { inspectMembers, SAME_WORK, zip } from "./logs.js";
import { fileOf, jsonl, readPath } from "./support.js";

const SETTINGS = { seed: 20260314, numRuns: Number(process.env.FUZZ_RUNS ?? 600) };

/** Gives the rows, each of which a record can hold, or `undefined` after a clear error. */
async function survives(path: string, content: string | Uint8Array) {
  writeFileSync(path, content);
  try {
    const result = await readPath(path);
    for (const draft of result.drafts) {
      (draft.type === "turn" ? Turn : Message).parse({ ...draft, id: "", time: formatTime(draft.micros ?? 0) });
      Source.parse(draft.source);
    }
    return result;
  } catch (error) {
    if (!(error instanceof BenchError) || !error.message.includes(path)) throw error;
    return undefined;
  }
}

const edits = fc.array(fc.tuple(fc.nat(), fc.nat(30), fc.uint8Array({ maxLength: 4 })), { minLength: 1, maxLength: 3 });

function damaged(bytes: Buffer, changes: [number, number, Uint8Array][]) {
  return changes.reduce((all, [place, cut, put]) => {
    const start = place % (all.length + 1);
    return Buffer.concat([all.subarray(0, start), put, all.subarray(start + (cut % 2 ? put.length : cut))]);
  }, bytes);
}

it("gives valid rows or a clear error for logs with damaged bytes", async () => {
  const path = fileOf("");
  const logs = [...SAME_WORK.map(([, log]) => log), "$ cat <<E\n> a\n> E\nada@box:~$ ls \\\n"];
  const property = fc.asyncProperty(fc.constantFrom(...logs), edits, async (log, changes) => {
    await survives(path, damaged(Buffer.from(log), changes));
  });
  await fc.assert(property, SETTINGS);
});

it("never misreads a damaged archive", async () => {
  const path = fileOf("");
  const archives = [zip(inspectMembers), zip(inspectMembers, { zstd: true }), gzipSync(SAME_WORK[0]?.[1] ?? "")];
  const property = fc.asyncProperty(fc.constantFrom(...archives), edits, async (archive, changes) => {
    const { story = [] } = (await survives(path, damaged(archive, changes))) ?? {};
    expect([[], ["$ make test → 2 failed: café [2]", "> All green."]]).toContainEqual(story);
  });
  await fc.assert(property, SETTINGS);
});

/** The value with its nth part replaced. */
function replaced(value: unknown, nth: number, other: unknown): unknown {
  let count = 0;
  JSON.stringify(value, (_, part) => (count++, part));
  let left = 1 + (nth % (count - 1));
  return JSON.parse(JSON.stringify(value, (_, part) => (left-- === 0 ? other : part)));
}

it("gives valid rows or a clear error when any field has any other value", async () => {
  const path = fileOf("");
  const logs = SAME_WORK.filter(([format]) => format !== "csv").map(([, log]) => log);
  const odd = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.constantFrom(undefined, "", -1, 1e300, "__proto__", [null], [[]]),
  );
  const property = fc.asyncProperty(fc.constantFrom(...logs), fc.nat(), odd, async (log, nth, other) => {
    const rows = log.startsWith('{"') ? log.trim().split("\n") : [log];
    const changed = replaced(
      rows.map((row) => JSON.parse(row)),
      nth,
      other,
    );
    await survives(path, jsonl([changed].flat()));
  });
  await fc.assert(property, SETTINGS);
});

it("keeps any text in a row exactly, and accounts for every line", async () => {
  const path = fileOf("");
  const text = fc.oneof(fc.string({ unit: "binary" }), fc.constantFrom("\ud800", "\r\n", "\0"));
  const row = fc.record({ agent: fc.constant("a"), command: text, output: text });
  const property = fc.asyncProperty(fc.array(fc.tuple(row, fc.boolean()), { minLength: 1 }), async (lines) => {
    const content = lines.map(([one, cut]) => jsonl([one]) + (cut ? `${JSON.stringify(one).slice(0, -2)}\n` : ""));
    const result = await survives(path, content.join(""));
    expect(result?.turns).toMatchObject(lines.map(([one]) => ({ ...one })));
    expect(result?.skips).toHaveLength(lines.filter(([, cut]) => cut).length);
  });
  await fc.assert(property, { ...SETTINGS, numRuns: Math.ceil(SETTINGS.numRuns / 6) });
});
