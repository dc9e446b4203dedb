import { z } from "zod";
import { messageOf } from "../io/errors.js";
import { formatFields, readJson } from "../io/json.js";
import { GIT } from "./operations/git.js";
import type { Operation } from "./operations/operation.js";
import { OTHERS } from "./operations/others.js";
import { TESTS } from "./operations/tests.js";
import { TOOLS } from "./operations/tools.js";
import { Receipt } from "./receipt.js";

export const OPERATIONS: readonly Operation[] = [...TESTS, ...TOOLS, ...GIT, ...OTHERS];

const Pattern = z
  .string()
  .min(1)
  .max(1000)
  .transform((source, context) => {
    try {
      return new RegExp(source);
    } catch (error) {
      context.addIssue(messageOf(error));
      return z.NEVER;
    }
  });

const Entry = z
  .strictObject({
    family: z.string().trim().toLowerCase().min(1),
    command: Pattern.refine(({ source }) => source.includes("(?<object>"), "it needs a group (?<object>…)"),
    claim: Receipt.shape.claim,
    success: Pattern.optional(),
    failure: Pattern.optional(),
  })
  .refine(({ success, failure }) => !success === !failure, "give both `success` and `failure`, or neither");

export const FamiliesFile = z.object({ ...formatFields("families"), families: z.array(Entry).min(1).max(1000) });

/** The built-in table, after the entries of a user's file if there is one. The first entry that matches wins. */
export async function readOperations(path?: string): Promise<readonly Operation[]> {
  if (path === undefined) return OPERATIONS;
  const { families } = await readJson(path, FamiliesFile);
  const added = families.map(({ success, failure, ...entry }) => ({
    ...entry,
    verdicts: success && failure && { success, failure },
  }));
  return [...added, ...OPERATIONS];
}
