import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { packageFile } from "../io/package.js";
import { compareText } from "../io/text.js";
import { isFile, realPath } from "../io/files.js";

export interface BuiltInChecker {
  name: string;
  summary: string;
}

/** The checkers that wrap others. `combinator` is the kit's name for the function that does it. */
export const WRAPPERS = new Map([
  ["pair", { combinator: "pair", parts: 2, summary: "Two checkers (--part, twice) under one --option rule=RULE." }],
  ["fail-closed", { combinator: "failClosed", parts: 1, summary: "Withdraws a --part's verdict if its quote fails." }],
]);

/** Each built-in's file, by name: checkers/NAME.ts or checkers/NAME/index.ts. */
export function builtInFiles(): Map<string, string> {
  const folder = realPath(packageFile("checkers"));
  const candidates = readdirSync(folder).map((name): [string, string] =>
    name.endsWith(".ts") ? [name.slice(0, -3), join(folder, name)] : [name, join(folder, name, "index.ts")],
  );
  return new Map(candidates.filter(([, file]) => isFile(file)).sort(([a], [b]) => compareText(a, b)));
}

/** The doc comment above the default export. */
function summaryOf(file: string): string {
  const comment = /\/\*\*((?:(?!\*\/)[^])*)\*\/\s*export default/.exec(readFileSync(file, "utf8"))?.[1] ?? "";
  return comment.replace(/\s*\n\s*\*?\s*/g, " ").trim();
}

export function listCheckers(): BuiltInChecker[] {
  return [
    ...[...builtInFiles()].map(([name, file]) => ({ name, summary: summaryOf(file) })),
    ...[...WRAPPERS].map(([name, { summary }]) => ({ name, summary })),
  ];
}
