import { readdirSync } from "node:fs";
import { packageFile } from "../io/package.js";
import { compareText } from "../io/text.js";
import { LIVE_LIBRARY, type Library } from "./library.js";

export interface BuiltInChecker {
  name: string;
  summary: string;
}

/** The checkers that wrap others. `combinator` is the kit's name for the function that does it. */
export const WRAPPERS = new Map([
  ["pair", { combinator: "pair", parts: 2, summary: "Two checkers (--part, twice) under one --option rule=RULE." }],
  ["fail-closed", { combinator: "failClosed", parts: 1, summary: "Withdraws a --part's verdict if its quote fails." }],
]);

/** `rules@1` as its name and its version. Anything else is all name. */
export function splitVersion(given: string): { name: string; version?: number } {
  const [, name, version] = /^([\w-]+)@(\d+)$/.exec(given) ?? [];
  return name === undefined ? { name: given } : { name, version: Number(version) };
}

/** Where the library has a built-in of this name, if it has one. */
export function builtInPath(name: string, library: Library): string | undefined {
  const paths = /^[\w-]+$/.test(name) ? [`checkers/${name}.ts`, `checkers/${name}/index.ts`] : [];
  return paths.find((path) => library.read(path) !== undefined);
}

/** Each of today's built-ins, with its file's path in the package. */
export function builtInFiles(): { name: string; path: string }[] {
  const names = readdirSync(packageFile("checkers")).map((name) => name.replace(/\.ts$/, ""));
  return names.sort(compareText).flatMap((name) => {
    const path = builtInPath(name, LIVE_LIBRARY);
    return path === undefined ? [] : [{ name, path }];
  });
}

/** The doc comment above the default export. */
function summaryOf(path: string): string {
  const comment = /\/\*\*((?:(?!\*\/)[^])*)\*\/\s*export default/.exec(LIVE_LIBRARY.read(path) ?? "")?.[1] ?? "";
  return comment.replace(/\s*\n\s*\*?\s*/g, " ").trim();
}

export function listCheckers(): BuiltInChecker[] {
  return [
    ...builtInFiles().map(({ name, path }) => ({ name, summary: summaryOf(path) })),
    ...[...WRAPPERS].map(([name, { summary }]) => ({ name, summary })),
  ];
}
