/** Control characters other than tab and line feed, and the marks that reorder text on screen. */
// eslint-disable-next-line no-control-regex
const UNPRINTABLE = /[\u0000-\u0008\u000b-\u001f\u007f-\u009f\u2028\u2029\u202a-\u202e\u2066-\u2069]/g;

/** Spells out whatever a terminal would obey, so that untrusted text stays text. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) => {
    const code = character.charCodeAt(0);
    return code < 256 ? `\\x${code.toString(16).padStart(2, "0")}` : `\\u${code.toString(16)}`;
  });
}

/** Untrusted text as one printable line of at most `width` characters. */
export function oneLine(text: string, width = 120): string {
  const line = [
    ...printable(
      text
        .replace(/\s+/g, " ")
        .trim()
        .slice(0, width * 4),
    ),
  ];
  return line.length > width ? `${line.slice(0, width - 1).join("")}…` : line.join("");
}

/** "12,833", whatever the machine's locale. */
export function figure(count: number): string {
  return count.toLocaleString("en-US");
}

/** "1 turn", "2,000 turns". */
export function counted(count: number, singular: string, plural = `${singular}s`): string {
  return `${figure(count)} ${count === 1 ? singular : plural}`;
}

/** Orders by UTF-16 code unit. Unlike `localeCompare`, it is the same on every machine. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

export function escapeRegExp(text: string): string {
  return text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
}

/** One word for a POSIX shell, for commands that the user is invited to paste. */
export function shellWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** "a, b and c" */
export function listed(items: readonly string[], joiner = "and"): string {
  return items.length > 1 ? `${items.slice(0, -1).join(", ")} ${joiner} ${items.at(-1)}` : items.join("");
}
