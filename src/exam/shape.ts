/** A file's extension, such as `.py` or `.tar.gz`. */
const EXTENSION =
  /(?<=[\p{L}\p{N}])(?:\.tar|\.test|\.spec)?\.(?:[a-z][a-z0-9]{0,3}|[A-Z]{2,4}|7z|service|sqlite3?|jsonl)$/u;

const WORD = new RegExp(
  [
    "[\\p{N}\\p{Ll}]*\\p{N}\\p{Ll}+\\p{N}[\\p{N}\\p{Ll}]*", // a1b2c3d: a hash is one word
    "\\p{Lu}+(?!\\p{Ll})", // HTTP in HTTPServer
    "\\p{Lu}?[\\p{Ll}\\p{Lm}\\p{Lo}\\p{M}]+", // Server, server
  ].join("|"),
  "gu",
);

/** A name taken apart: `Invoice_sync.py` has the words `Invoice` and `sync`, between `""`, `"_"` and `".py"`. */
export interface Shape {
  words: string[];
  /** What stands before, between and after the words: separators, numbers and the extension. */
  glue: string[];
}

export function shapeOf(name: string): Shape {
  const extension = EXTENSION.exec(name)?.[0] ?? "";
  const stem = name.slice(0, name.length - extension.length);
  // A name such as `#482` has no letters, and its number is what gets replaced.
  const pattern = stem.search(WORD) >= 0 ? WORD : /[\p{L}\p{N}]+/gu;
  const glue = stem.split(pattern);
  return { words: stem.match(pattern) ?? [], glue: [...glue.slice(0, -1), `${glue.at(-1)}${extension}`] };
}

export function inCaseOf(model: string, word: string): string {
  if (!/^\p{Lu}/u.test(model)) return word;
  return /^\p{Lu}{2,}$/u.test(model) ? word.toUpperCase() : word.charAt(0).toUpperCase() + word.slice(1);
}

/** Puts other words into a shape, each in the letter case of the one that it replaces. */
export function fill({ words, glue }: Shape, wordAt: (word: string, index: number) => string): string {
  const filled = words.map((word, index) => `${glue[index]}${inCaseOf(word, wordAt(word, index))}`);
  return `${filled.join("")}${glue.at(-1)}`;
}

/** The same for names that look alike once renamed: `Xx_xx.py`. */
export function outline(name: string): string {
  return fill(shapeOf(name), () => "xx");
}
