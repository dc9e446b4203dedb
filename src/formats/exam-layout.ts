import { join } from "node:path";

export type ExamFiles = Record<
  "manifest" | "seal" | "claims" | "record" | "unsealed" | "ledger" | "leaks" | "revealedKey",
  string
>;

/** Where things lie in an exam's folder. Only `unsealed/` changes after sealing, and no checker sees it. */
export function examFiles(exam: string): ExamFiles {
  const unsealed = join(exam, "unsealed");
  return {
    manifest: join(exam, "manifest.json"),
    seal: join(exam, "seal.sha256"),
    claims: join(exam, "claims.jsonl"),
    record: join(exam, "record"),
    unsealed,
    ledger: join(unsealed, "ledger.jsonl"),
    leaks: join(unsealed, "leaks.json"),
    revealedKey: join(unsealed, "key.json"),
  };
}
