export { bareLine, isQuoted, linesIn } from "./quote.js";
export { renderLines, stripEscapes } from "./render.js";
export * from "./shell-scan.js";
export * from "./steps.js";
export { bothEnds, wordSet } from "./words.js";
