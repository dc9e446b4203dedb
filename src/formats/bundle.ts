import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { formatFields, Sha256 } from "../io/json.js";

/** `bundle.json`. `record` says whether the exam's planted record was packed. */
export const Bundle = z.object({ ...formatFields("bundle"), seal: Sha256, checker: Sha256, record: z.boolean() });
export type Bundle = z.infer<typeof Bundle>;

/** Where things lie in a bundle, once it is unpacked. */
export function bundleFiles(folder: string): Record<"header" | "exam" | "result", string> {
  return { header: join(folder, "bundle.json"), exam: join(folder, "exam"), result: join(folder, "result") };
}

export function isUnpackedBundle(folder: string): boolean {
  return existsSync(bundleFiles(folder).header);
}
