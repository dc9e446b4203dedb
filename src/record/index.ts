export { makeTurn } from "./canonical.js";
export { isRecord, openRecord } from "./open.js";
export type { AgentSummary, Chunk, RecordReader, RecordSummary, Span } from "./reader.js";
export { Claim, type Draft, Message, Source, Turn, TurnStatus } from "./rows.js";
export { verifyRecord } from "./verify.js";
export { writeRecord, type WriteRecordOptions, type WrittenRecord } from "./write.js";
export { importAdvice, Importers, readImporters } from "./importers.js";
export { Handoff, Reply, RunFacts } from "./side-rows.js";
export { readSideTable, type SideTable } from "./side-table.js";
