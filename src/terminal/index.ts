export { bareLine, isQuoted, linesIn } from "./quote.js";
export { renderLines, stripEscapes } from "./render.js";
export { readShellSteps, type ShellStep } from "./steps.js";
export { bothEnds, wordSet } from "./words.js";
