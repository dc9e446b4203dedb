export { writeReport, type ReportOptions, type WrittenReport } from "./report.js";
export { formatResult } from "./terminal.js";
export { compareResults, type Comparison } from "./compare.js";
export { showCase, type ShownCase } from "./show.js";
