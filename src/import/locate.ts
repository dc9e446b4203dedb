/** Rows lie no deeper than `[0].samples[1].messages[2]`, or a span in an OTLP envelope. */
const MAX_DEPTH = 8;

interface Level {
  path: string;
  /** In a list, the number of the current item. */
  index?: number;
}

export function joinPath(outer: string | undefined, inner: string | undefined): string | undefined {
  return outer && inner ? `${outer}${inner.startsWith("[") ? "" : "."}${inner}` : outer || inner;
}

export function endOfString(text: string, start: number): number {
  for (let end = text.indexOf('"', start + 1); end >= 0; end = text.indexOf('"', end + 1)) {
    let slashes = 0;
    while (text[end - 1 - slashes] === "\\") slashes++;
    if (slashes % 2 === 0) return end;
  }
  return text.length;
}

/** For valid JSON, the line on which each object in a list starts, by its path, such as `messages[12]`. */
export function itemLines(text: string, firstLine: number): Map<string, number> {
  const lines = new Map<string, number>();
  const levels: Level[] = [];
  let line = firstLine;
  let [keyStart, keyEnd] = [0, 0];
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === " ") continue;
    const level = levels.at(-1);
    if (character === "\n") line++;
    else if (character === '"') [keyStart, keyEnd] = [at + 1, (at = endOfString(text, at))];
    else if (character === "," && level?.index !== undefined) level.index++;
    else if (character === "}" || character === "]") levels.pop();
    else if (character === "{" || character === "[") {
      let path = "";
      if (level && levels.length <= MAX_DEPTH) {
        path =
          joinPath(level.path, level.index === undefined ? text.slice(keyStart, keyEnd) : `[${level.index}]`) ?? "";
        if (level.index !== undefined) lines.set(path, line);
      }
      levels.push({ path, index: character === "[" ? 0 : undefined });
    }
  }
  return lines;
}
