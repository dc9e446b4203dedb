import { sum } from "../io/collections.js";
import type { Observer } from "../io/progress.js";
import { readHeader } from "./format.js";
import { lineEnd, linesOf, NEWLINE } from "./lines.js";
import { closeTables, openTables } from "./open.js";
import type { RecordReader } from "./reader.js";
import type { Message, Turn } from "./rows.js";
import { Sieve } from "./sieve.js";
import { lengthOf, sweep, type Task } from "./sweep.js";
import type { StoredChunk } from "./table-index.js";
import type { Table } from "./table.js";

/** Printable ASCII that JSON stores as it is, such as `release-2`. */
const STORED_AS_IS = /^[ !#-[\]-~]+$/;
/** The only other letters whose lower case holds an ASCII one: the Kelvin sign and the dotted capital I. */
const FOLD_TO_ASCII = [Buffer.from("\u212a"), Buffer.from("\u0130")];

/** A row's decoded text, field by field, in lower case. */
function textsOf(line: Buffer): string[] {
  const { agent, session, command, output, tool, text }: Partial<Turn & Message> = JSON.parse(line.toString());
  return [agent, session, command, output, tool, text].flatMap((field) => field?.toLowerCase() ?? []);
}

/** Sifts the stored bytes, and decodes only a row that seems to match: `\nimbus` does not hold "nimbus". */
function searchStored(content: Buffer, sieve: Sieve, found: Set<string>): void {
  let row: { end: number; texts: string[]; tried: Set<string> } | undefined;
  sieve.scan(content, (word, at) => {
    if (found.has(word)) return;
    if (!row || at >= row.end) {
      const end = lineEnd(content, at);
      const start = at === 0 ? 0 : content.lastIndexOf(NEWLINE, at - 1) + 1;
      row = { end, texts: textsOf(content.subarray(start, end)), tried: new Set() };
    }
    if (!row.tried.has(word) && row.texts.some((text) => text.includes(word))) found.add(word);
    row.tried.add(word);
  });
}

function searchDecoded(content: Buffer, sieve: Sieve, found: Set<string>): void {
  for (const line of linesOf(content)) {
    for (const text of textsOf(line)) {
      sieve.scan(Buffer.from(text), (word) => {
        if (!found.has(word) && text.includes(word)) found.add(word);
      });
    }
  }
}

/** Gives a function from a chunk to those of the words, in lower case, that it holds. */
export function chunkSearcher(table: Table, { words }: Task & { name: "search" }): (chunk: StoredChunk) => string[] {
  const sieve = new Sieve(words);
  const arePlain = words.every((word) => STORED_AS_IS.test(word));
  return (chunk) => {
    const [content, found] = [table.read(chunk), new Set<string>()];
    const isPlain = arePlain && !FOLD_TO_ASCII.some((letter) => content.includes(letter));
    (isPlain ? searchStored : searchDecoded)(content, sieve, found);
    return [...found];
  };
}

/** Those of `words` that occur, in any letter case and even inside another word, in the turns or the messages. */
export async function findWords(
  record: RecordReader,
  words: readonly string[],
  { onProgress }: Observer = {},
): Promise<Set<string>> {
  const wanted = [...new Set(words.map((word) => word.toLowerCase()))].filter((word) => word !== "");
  const found = new Set([""]);
  if (wanted.length > 0) {
    const task = { name: "search", words: wanted } as const;
    const tables = openTables(record.path, await readHeader(record.path));
    try {
      const searched = tables.messages ? [tables.turns, tables.messages] : [tables.turns];
      const total = sum(searched.map(({ chunks }) => lengthOf(chunks)));
      let done = 0;
      for (const table of searched) {
        const byChunk = await sweep(table, task, chunkSearcher(table, task), (batch) =>
          onProgress?.({ stage: "Searching", done: (done += lengthOf(batch)), total, unit: "bytes" }),
        );
        for (const word of byChunk.flat()) found.add(word);
      }
    } finally {
      closeTables(tables);
    }
  }
  return new Set(words.filter((word) => found.has(word.toLowerCase())));
}
