import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { z } from "zod";
import { JournalWriter, readJournal } from "../../src/io/journal.js";
import { MAX_DOCUMENT_BYTES } from "../../src/io/json.js";
import { scratch } from "../support/cli.js";

const Row = z.object({ text: z.string() });

function journalOf(content: string | Buffer) {
  const path = join(scratch(), "journal.jsonl");
  writeFileSync(path, content);
  return path;
}

async function textsIn(path: string) {
  const texts = [];
  for await (const { value } of readJournal(path, Row)) texts.push(value.text);
  return texts;
}

function append(path: string, text: string) {
  const writer = new JournalWriter(path);
  writer.append({ text });
  writer.close();
}

it("keeps every whole row and drops a torn one, wherever a kill cuts it", async () => {
  const whole = Buffer.from('{"text":"é"}\n{"text":"✓ 2"}\n');
  const ends = [whole.indexOf("\n"), whole.length - 1];
  for (let length = 0; length <= whole.length; length++) {
    const path = journalOf(whole.subarray(0, length));
    const kept = ["é", "✓ 2"].filter((_, index) => length >= ends[index]!);
    expect(await textsIn(path)).toEqual(kept);
    append(path, "next");
    expect(await textsIn(path)).toEqual([...kept, "next"]);
  }
});

it("reads and mends rows that are longer than a block", async () => {
  const long = "é".repeat(400_000);
  const path = journalOf(`{"text":"${long}"}\n{"text":"${long}`);
  append(path, "next");
  expect(await textsIn(path)).toEqual([long, "next"]);
});

it("reads one that is larger than any document may be", async () => {
  const path = journalOf("");
  const writer = new JournalWriter(path);
  const text = "x".repeat(2 ** 20);
  const rows = MAX_DOCUMENT_BYTES / text.length + 1;
  for (let row = 0; row < rows; row++) writer.append({ text });
  writer.close();
  expect(await textsIn(path)).toHaveLength(rows);
});

it("reads one that an editor saved again", async () => {
  expect(await textsIn(journalOf('\ufeff{"text":"a"}\r\n\r\n{"text":"b"}\r\n'))).toEqual(["a", "b"]);
});

it.each([
  ['{"text":"a"}\n{"te\n{"text":"b"}\n', ":2: not valid JSON"],
  ['{"text":"a"}\n{"text":1}', ":2: text: expected string"],
  [Buffer.from('{"text":"a"}\n{"text":"é"}\n', "latin1"), ":2: this is not UTF-8"],
])("names any other bad line, and leaves the file alone", async (content, problem) => {
  const path = journalOf(content);
  await expect(textsIn(path)).rejects.toThrow(problem);
  expect(readFileSync(path)).toEqual(Buffer.from(content));
});
