import { dirname, join } from "node:path";
import { isFile } from "../../io/files.js";
import type { OwnFiles } from "./files.js";

/** `import a.b as c, d` */
const IMPORT = /(?:^|[;:])[ \t]*import[ \t]+([^\n#;]+)/gm;
/** `from ..a import (b, c)` */
const FROM = /(?:^|[;:])[ \t]*from[ \t]+(\.*)([\p{L}\w.]*)[ \t]+import[ \t]*(\([^)]*\)|[^\n#;]+)/gmu;
/** `importlib.import_module("a.b")` */
const CALLED = /(?:import_module|__import__)\(\s*["']([\w.]+)["']/g;

function namesIn(list: string): string[] {
  const items = list.replace(/#.*|[()]/g, "").split(",");
  return items.flatMap((item) => /[\p{L}\w.]+/u.exec(item) ?? []);
}

/** The files that importing `a.b` from `folder` would run: a's __init__.py, then b's. */
export function moduleFiles(folder: string, dotted: string): string[] {
  const names = dotted.split(".").filter((name) => name !== "");
  const stems = names.map((_, index) => join(folder, ...names.slice(0, index + 1)));
  return stems.flatMap((stem) => [`${stem}.py`, join(stem, "__init__.py")]).filter(isFile);
}

function importsOf(file: string, source: string, root: string): string[] {
  const code = source.replace(/^\ufeff/, "").replace(/\\\r?\n/g, " ");
  const plain = [...code.matchAll(IMPORT), ...code.matchAll(CALLED)].flatMap(([, list = ""]) => namesIn(list));
  const from = [...code.matchAll(FROM)].flatMap(([, dots = "", name = "", list = ""]) => {
    const folder = dots === "" ? root : join(dirname(file), "../".repeat(dots.length - 1));
    const members = ["__init__", ...namesIn(list)];
    return members.flatMap((member) => moduleFiles(folder, `${name}.${member}`));
  });
  return [...plain.flatMap((name) => moduleFiles(root, name)), ...from];
}

/** Takes in `files` and the local modules that they import. `root` is where Python starts to look. */
export function followPythonImports(files: string[], root: string, own: OwnFiles): void {
  const seen = new Set(files);
  for (const file of seen) {
    for (const imported of importsOf(file, own.add(file).toString(), root)) seen.add(imported);
  }
}
