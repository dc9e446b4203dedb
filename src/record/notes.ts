import { join } from "node:path";
import { damaged, readHeader } from "./format.js";
import { hasHash } from "./table.js";

/** The path of a file that the importer put beside the tables, checked against its hash, if the record has it. */
export async function notePath(record: string, name: string): Promise<string | undefined> {
  const hash = (await readHeader(record)).notes?.[name];
  if (hash === undefined) return undefined;
  const file = join(record, name);
  if (!(await hasHash(file, hash))) throw damaged(file, "it has been changed");
  return file;
}
