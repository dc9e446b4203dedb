import { resolve } from "node:path";
import { BenchError } from "../../io/errors.js";
import { realPath } from "../../io/files.js";
import { isWithin } from "../../io/paths.js";

/** What no checker may see of an exam: its folder, and its key wherever that lies. */
export function examSecrets(exam: string, key?: string): string[] {
  const beside = [resolve(exam), realPath(exam)].map((folder) => `${folder}.key.json`);
  return [exam, ...beside, ...(key === undefined ? [] : [key])];
}

export function checkOutsideExam(out: string, exam: string): void {
  const [inner, outer] = [realPath(out), realPath(exam)];
  if (!isWithin(inner, outer) && !isWithin(outer, inner)) return;
  throw new BenchError("usage", "this folder and the exam's lie one in the other, which would break the seal", {
    place: out,
    next: "Choose an --out beside the exam.",
  });
}
