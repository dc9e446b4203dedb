import { readText } from "../io/json.js";
import { writeWhole } from "../io/output.js";
import type { Observer } from "../io/progress.js";
import { keyText, locateKey, readKey } from "../formats/key.js";
import { examFiles } from "../formats/exam-layout.js";
import { appendToLedger } from "../formats/ledger.js";
import { openExam } from "../verify/index.js";

export interface Revealed {
  seal: string;
  /** Where the key now lies, inside the exam. */
  key: string;
  /** Whether it had been revealed before. */
  already: boolean;
}

/** Marks an exam spent, and puts the key in its folder in the spelling that the manifest commits to. */
export async function publishKey(exam: string, seal: string, keyPath: string, logged: boolean): Promise<void> {
  const text = keyText(JSON.parse(await readText(keyPath)));
  // The ledger goes first: an exam may be marked spent without its key, but never the other way round.
  if (!logged) await appendToLedger(exam, seal, { event: "revealed" });
  await writeWhole(examFiles(exam).revealedKey, text, { force: true });
}

/** Publishes the key with the exam. From then on the exam can be rerun by anyone, and certifies no one. */
export async function revealExam(exam: string, options: Observer & { key?: string } = {}): Promise<Revealed> {
  const { seal, manifest, ledger, revealed } = await openExam(exam, options);
  const keyPath = locateKey(exam, options.key);
  await readKey(keyPath, manifest);
  await publishKey(
    exam,
    seal,
    keyPath,
    ledger.some(({ event }) => event === "revealed"),
  );
  return { seal, key: examFiles(exam).revealedKey, already: revealed };
}
