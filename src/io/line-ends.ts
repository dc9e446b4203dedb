import { writeFile } from "node:fs/promises";
import { join } from "node:path";

export const GIT_ATTRIBUTES = { name: ".gitattributes", text: "* -text\n" };

/** Tells git to leave a folder's line ends alone, since its files are known by their hashes. */
export async function keepLineEnds(folder: string): Promise<void> {
  await writeFile(join(folder, GIT_ATTRIBUTES.name), GIT_ATTRIBUTES.text);
}

/** The bytes as they were before every line end became CRLF, as `core.autocrlf` makes them. Others stay as they are. */
export function withoutAddedReturns(bytes: Buffer): Buffer {
  if (!bytes.includes("\r\n")) return bytes;
  const characters = bytes.toString("latin1");
  return /(?<!\r)\n/.test(characters) ? bytes : Buffer.from(characters.replaceAll("\r\n", "\n"), "latin1");
}

/** The warning for files that match their hashes only once that change is undone. */
export function lineEndsWarning(names: readonly string[]): string {
  return (
    `The line ends of ${names.join(", ")} were changed to CRLF, as git's core.autocrlf does. The content is intact, ` +
    "but `sha256sum` gives other hashes. A .gitattributes with `* -text` prevents this."
  );
}
