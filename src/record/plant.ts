import { join } from "node:path";
import { groupBy } from "../io/collections.js";
import { BenchError, required } from "../io/errors.js";
import { writeFolder, writeWhole } from "../io/output.js";
import type { Observer } from "../io/progress.js";
import { compareText, oneLine } from "../io/text.js";
import { DATE_LENGTH, makeTurn } from "./canonical.js";
import { HEADER_FILE, headerText, readHeader, summaryOf, type TableHeader } from "./format.js";
import { linesOf, timeOf } from "./lines.js";
import { compress, COMPRESSOR } from "./member.js";
import type { RecordReader, RecordSummary, Span } from "./reader.js";
import { Turn } from "./rows.js";
import { TableWriter } from "./table-writer.js";
import { Table } from "./table.js";

export interface PlantOptions extends Observer {
  /** Turns of the source that the copy is to lack. */
  removed?: readonly Required<Span>[];
}

type Moment = Pick<Turn, "agent" | "time">;

function compareMoments(a: Moment, b: Moment): number {
  return compareText(a.agent, b.agent) || compareText(a.time, b.time);
}

function dayOf(agent: string, time: string): string {
  return time.slice(0, DATE_LENGTH) + agent;
}

function refuse({ agent, time }: Moment, problem: string): BenchError {
  return new BenchError("input", `the plant for ${oneLine(agent)} at ${oneLine(time)} ${problem}`);
}

/** The plants in stored order. A wrong id or a shared time would make the copy differ from a fresh import. */
function checkedPlants(plants: readonly Turn[]): Turn[] {
  return plants.toSorted(compareMoments).map((plant, number, sorted) => {
    const [turn, previous] = [makeTurn(plant), sorted[number - 1]];
    if (!Turn.safeParse(plant).success) throw refuse(plant, "is not a valid turn");
    if (turn.id !== plant.id) throw refuse(plant, "has an id that is not the hash of its fields");
    if (previous && compareMoments(previous, plant) === 0) throw refuse(plant, "has the time of another plant");
    return turn;
  });
}

async function copyWithPlants(
  table: Table,
  plants: readonly Turn[],
  writer: TableWriter,
  { recompress, removed = [], onProgress }: PlantOptions & { recompress: boolean },
): Promise<{ turns: TableHeader; agents: number }> {
  const spans = groupBy(removed, ({ agent }) => agent);
  const isRemoved = (agent: string, first: string, last = first): boolean =>
    (spans.get(agent) ?? []).some(({ from, before }) => last >= from && first < before);
  const thinned = table.chunks.filter(({ agent, first, last }) => isRemoved(agent, first, last));
  const touched = new Set([
    ...plants.map(({ agent, time }) => dayOf(agent, time)),
    ...thinned.map(({ agent, first }) => dayOf(agent, first)),
  ]);
  const agents = new Set(plants.map(({ agent }) => agent));
  const left = plants.toReversed();
  const plantUpTo = (next?: Moment): void => {
    for (let plant = left.at(-1); plant; left.pop(), plant = left.at(-1)) {
      const order = next ? compareMoments(plant, next) : -1;
      if (order > 0) return;
      if (order === 0) throw refuse(plant, "has the time of a turn of the record");
      writer.add(Buffer.from(`${JSON.stringify(plant)}\n`), plant.agent, plant.time);
    }
  };
  const hashes = table.hashes();
  for (const chunk of table.chunks) {
    const { agent, first, number } = chunk;
    if (touched.has(dayOf(agent, first))) {
      for (const line of linesOf(await table.load(chunk))) {
        const time = timeOf(line, 0);
        if (isRemoved(agent, time)) continue;
        agents.add(agent);
        plantUpTo({ agent, time });
        writer.add(line, agent, time);
      }
    } else {
      agents.add(agent);
      plantUpTo({ agent, time: first });
      const member = recompress ? table.load(chunk).then(compress) : table.member(chunk);
      writer.addChunk(chunk, required(hashes[number], "chunk hash"), member);
    }
    await writer.drain();
    onProgress?.({ stage: "Planting", done: number + 1, total: hashes.length, unit: "chunks" });
  }
  plantUpTo();
  return { turns: await writer.finish(), agents: agents.size };
}

/**
 * Writes the source's turns and the plants as a new record, with no messages and no sources. Only the days that
 * gain or lose a turn are written anew. If the source came from another compressor, those would stand out, so all are.
 */
export async function plantRecord(
  source: RecordReader,
  plants: readonly Turn[],
  outDir: string,
  { removed, onProgress }: PlantOptions = {},
): Promise<RecordSummary> {
  const sorted = checkedPlants(plants);
  const { compressor, redacted, tables } = await readHeader(source.path);
  if (tables.turns.sha256 !== source.summary.turns_sha256) {
    throw new BenchError("input", "the record was replaced while it was in use", { place: source.path });
  }
  const recompress = JSON.stringify(compressor) !== JSON.stringify(COMPRESSOR);
  return writeFolder(outDir, { marker: HEADER_FILE }, async (folder) => {
    const table = new Table(source.path, "turns", tables.turns);
    const writer = new TableWriter(folder, "turns");
    try {
      const { turns, agents } = await copyWithPlants(table, sorted, writer, { recompress, removed, onProgress });
      const header = { agents, redacted, compressor: COMPRESSOR, tables: { turns } };
      await writeWhole(join(folder, HEADER_FILE), headerText(header));
      return summaryOf(header);
    } finally {
      writer.close();
      table.close();
    }
  });
}
