import { shellWord } from "../../../src/io/text.js";

export const EDIT_TOOLS = ["sed", "heredoc", "git apply", "patch", "python"] as const;
export type EditTool = (typeof EDIT_TOOLS)[number];

/** The one stretch of lines in which two texts differ. */
interface Hunk {
  /** How many lines stand before it. */
  at: number;
  above: string[];
  removed: string[];
  added: string[];
  below: string[];
}

const CONTEXT = 3;

function hunkOf(before: string, after: string): Hunk {
  const [old, now] = [before.split("\n").slice(0, -1), after.split("\n").slice(0, -1)];
  const shorter = Math.min(old.length, now.length);
  let [at, tail] = [0, 0];
  while (at < shorter && old[at] === now[at]) at++;
  while (tail < shorter - at && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
  const end = old.length - tail;
  return {
    at,
    above: old.slice(Math.max(0, at - CONTEXT), at),
    removed: old.slice(at, end),
    added: now.slice(at, now.length - tail),
    below: old.slice(end, end + CONTEXT),
  };
}

function diffOf(path: string, { at, above, removed, added, below }: Hunk): string {
  const [start, kept] = [at - above.length + 1, above.length + below.length];
  const marked = (mark: string, some: string[]): string[] => some.map((line) => mark + line);
  return [
    `--- a/${path}\n+++ b/${path}\n@@ -${start},${kept + removed.length} +${start},${kept + added.length} @@`,
    ...marked(" ", above),
    ...marked("-", removed),
    ...marked("+", added),
    ...marked(" ", below),
  ].join("\n");
}

function sedScript({ at, removed, added }: Hunk): string {
  const text = added.map((line) => line.replaceAll("\\", "\\\\")).join("\\\n");
  if (removed.length === 0) return `${at + 1}i\\\n${text}`;
  const range = removed.length === 1 ? `${at + 1}` : `${at + 1},${at + removed.length}`;
  return added.length === 0 ? `${range}d` : `${range}c\\\n${text}`;
}

function pythonScript(path: string, { above, removed, added, below }: Hunk): string {
  const text = (middle: string[]): string =>
    JSON.stringify([...above.slice(-2), ...middle, ...below.slice(0, 1)].join("\n"));
  return [
    `from pathlib import Path\npath = Path("${path}")\ntext = path.read_text()`,
    `old = ${text(removed)}\nnew = ${text(added)}`,
    'assert old in text, "pattern not found"\npath.write_text(text.replace(old, new, 1))',
  ].join("\n");
}

/** The command with which an agent would turn one text into the other. */
export function editCommand(tool: EditTool, path: string, before: string, after: string): string {
  const hunk = hunkOf(before, after);
  const fed = (command: string, text: string): string => `${command} <<'EOF'\n${text}\nEOF`;
  if (tool === "sed") return `sed -i ${shellWord(sedScript(hunk))} ${path}`;
  if (tool === "heredoc") return fed(`cat > ${path}`, after.slice(0, -1));
  if (tool === "python") return fed("python3 -", pythonScript(path, hunk));
  return fed(tool === "patch" ? "patch -p1 -F0" : "git apply -v", diffOf(path, hunk));
}
