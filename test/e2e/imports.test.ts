import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import ts from "typescript";
import { expect, it } from "vitest";
import { packageFile } from "../../src/io/package.js";

/** The files that one imports, for its types or lazily too. */
function importsOf(file: string): string[] {
  const { importedFiles } = ts.preProcessFile(readFileSync(packageFile(file), "utf8"));
  const local = importedFiles.filter(({ fileName }) => fileName.startsWith("."));
  return local.map(({ fileName }) => join(dirname(file), fileName).replace(/\.js$/, ".ts"));
}

function cyclesFrom(files: string[], imports: (file: string) => string[]): string[] {
  const done = new Set<string>();
  const visit = (file: string, path: string[]): string[] => {
    if (path.includes(file)) return [[...path.slice(path.indexOf(file)), file].join(" → ")];
    if (done.has(file)) return [];
    done.add(file);
    return imports(file).flatMap((next) => visit(next, [...path, file]));
  };
  return files.flatMap((file) => visit(file, []));
}

it("no file of the source imports itself, by however long a way", () => {
  expect(cyclesFrom(["a"], (file) => [file === "a" ? "b" : "a"])).toEqual(["a → b → a"]);
  const files = ["src", "checkers"].flatMap((folder) =>
    readdirSync(packageFile(folder), { recursive: true, encoding: "utf8" }).map((name) => join(folder, name)),
  );
  expect(
    cyclesFrom(
      files.filter((file) => file.endsWith(".ts")),
      importsOf,
    ),
  ).toEqual([]);
});
