import { readdir } from "node:fs/promises";
import { basename, dirname, join, relative } from "node:path";
import { readKeyFile } from "../formats/key.js";
import type { Observer } from "../io/progress.js";
import { shellWord } from "../io/text.js";

async function receiptsIn(key: string): Promise<Set<string>> {
  return new Set((await readKeyFile(key)).cases.map(({ receipt }) => receipt));
}

/** Names the key beside a new one that shares the most receipts with it, since that is easy to do unawares. */
export async function warnOfSharedReceipts(key: string, { onWarning }: Observer): Promise<void> {
  const names = (await readdir(dirname(key))).filter((name) => name.endsWith(".key.json") && name !== basename(key));
  if (names.length === 0) return;
  const own = await receiptsIn(key);
  let most = { path: "", shared: 0 };
  for (const path of names.sort().map((name) => join(dirname(key), name))) {
    // Another program's file may have such a name.
    const shared = [...(await receiptsIn(path).catch(() => []))].filter((receipt) => own.has(receipt)).length;
    if (shared > most.shared) most = { path: shellWord(relative(".", path)), shared };
  }
  if (most.shared === 0) return;
  onWarning?.(
    `${most.shared} of this exam's ${own.size} receipts or episodes are also in ${most.path}. ` +
      `To develop on one exam and certify on the other, build with --exclude ${most.path}.`,
  );
}
