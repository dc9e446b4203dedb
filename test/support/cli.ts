import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";
import { packageFile } from "../../src/io/package.js";

export const MAIN = packageFile("dist/cli/main.js");

/** Runs the built command line. `json` parses what it printed. */
export function cli(args: string[], options: { cwd?: string; env?: NodeJS.ProcessEnv; input?: string } = {}) {
  return new Promise<{ code: number | null; stdout: string; stderr: string; json: () => ReturnType<JSON["parse"]> }>(
    (resolve) => {
      const env = { ...process.env, NO_COLOR: "1", ...options.env };
      const settings = { cwd: options.cwd, env, maxBuffer: 2 ** 28 };
      const child = execFile(process.execPath, [MAIN, ...args], settings, (_, stdout, stderr) =>
        resolve({ code: child.exitCode, stdout, stderr, json: () => JSON.parse(stdout) }),
      );
      child.stdin?.on("error", () => {}).end(options.input);
    },
  );
}

const folders: string[] = [];
afterAll(() => folders.splice(0).forEach((folder) => rmSync(folder, { recursive: true, force: true })));

/** An empty folder that is removed when the test file ends. */
export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "receipt-bench-test-"));
  folders.push(folder);
  return folder;
}
