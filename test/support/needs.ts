import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { TestContext } from "vitest";
import { packageFile } from "../../src/io/package.js";

export function findProgram(name: string) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return folders.map((folder) => join(folder, name)).find((path) => existsSync(path));
}

/** Skips the test with its reason for users, and fails it in CI, where nothing may be missing. */
export function need<T>(context: TestContext, found: T | undefined | false, reason: string): T {
  if (found) return found;
  if (process.env.CI) throw new Error(`CI must provide this: ${reason}`);
  return context.skip(reason);
}

export function needProgram(context: TestContext, name: string) {
  return need(context, findProgram(name), `${name} is not on PATH`);
}

/** A path in the folder of public transcripts that lies beside the checkout. */
export function needShared(context: TestContext, path: string) {
  const full = packageFile(`../shared/${path}`);
  return need(context, existsSync(full) && full, `../shared/${path} is not beside the checkout`);
}
