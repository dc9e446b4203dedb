export { writeReport, type ReportOptions, type WrittenReport } from "./report.js";
export { formatResult } from "./terminal.js";
