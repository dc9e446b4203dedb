export type { FieldMap, ReadLogOptions, Skip } from "./format.js";
export { LOG_FORMATS } from "./formats.js";
export { importRecord, type ImportOptions, type ImportSummary } from "./import.js";
export { readLog, type SingleLogOptions } from "./read.js";
export { inspectRecord, type InspectOptions, type RecordSurvey } from "./survey.js";
export { followLog, type LogFollower, type NewRows } from "./follow.js";
