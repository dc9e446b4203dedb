import { required } from "../../../src/io/errors.js";
import { shellWord } from "../../../src/io/text.js";
import { editCommand } from "../episodes/edits.js";
import { swapped, type Swap } from "./project.js";

/** A way in which an agent edits a file from its shell. */
export interface Editor {
  command(swap: Swap, files: Record<string, string>): string;
  /** It says so when the old text is not there. Only a lock stops the others aloud. */
  needsMatch: boolean;
}

const escaped = (text: string, special: RegExp): string => text.replace(special, "\\$&");
const basicPattern = (text: string): string => escaped(text, /[\\.*[\]^$/]/g);
const contentOf = (files: Record<string, string>, file: string): string => required(files[file], "file");

function substitution({ from, to }: Swap, lineEnd: string): string {
  return `s/${basicPattern(from)}/${escaped(to, /[\\&/]/g).replaceAll("\n", lineEnd)}/`;
}

function perl({ file, from, to }: Swap): string {
  const [pattern, replacement] = [escaped(from, /[\\^$.*+?()[\]{}|/@]/g), escaped(to, /[\\$@/]/g)];
  const program = `s/${pattern}/${replacement.replaceAll("\n", "\\n")}/ or die "nothing replaced\\n"`;
  return `perl -0pi -e ${shellWord(program)} ${file}`;
}

function node({ file, from, to }: Swap): string {
  return `node - <<'JS'
const fs = require("fs");
const file = "${file}", src = fs.readFileSync(file, "utf8");
const old = ${JSON.stringify(from)};
if (!src.includes(old)) { console.error(file + ": old text not present, left unchanged"); process.exit(1); }
fs.writeFileSync(file, src.split(old).join(${JSON.stringify(to)}));
console.log("updated " + file);
JS`;
}

function diff(tool: "patch" | "git apply"): Editor {
  return {
    needsMatch: true,
    command: (swap, files) =>
      editCommand(tool, swap.file, contentOf(files, swap.file), contentOf(swapped(files, swap), swap.file)),
  };
}

export const EDITORS: Editor[] = [
  { needsMatch: false, command: (swap) => `sed -i ${shellWord(substitution(swap, "\\n"))} ${swap.file}` },
  {
    needsMatch: false,
    command: (swap, files) => `tee ${swap.file} >/dev/null <<'END'\n${contentOf(swapped(files, swap), swap.file)}END`,
  },
  { needsMatch: true, command: (swap) => `ed -sv ${swap.file} <<'ED'\n,${substitution(swap, "\\\n")}\nwq\nED` },
  { needsMatch: true, command: perl },
  { needsMatch: true, command: node },
  diff("patch"),
  diff("git apply"),
];
