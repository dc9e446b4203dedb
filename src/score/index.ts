export { meetsBar } from "./bar.js";
export { casesForBound, chanceOfPassing } from "./power.js";
export { CaseRow, Result } from "../formats/result.js";
export { exactUpperBound, wilson } from "./stats/intervals.js";
export { mcnemar } from "./stats/paired.js";
