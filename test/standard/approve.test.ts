import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test, type TestContext } from "vitest";
import { shellWord } from "../../src/io/text.js";
import { sealEvidence, standardStatus } from "../../src/standard/index.js";
import { cli, MAIN } from "../support/cli.js";
import { needProgram } from "../support/needs.js";
import { project } from "./sample.js";

const APPROVE = `${shellWord(process.execPath)} ${shellWord(MAIN)} standard approve`;

/** Runs a shell command on a pseudo-terminal, and types `keys` once it asks. */
function inTerminal(context: TestContext, cwd: string, command: string, keys: string) {
  const words =
    process.platform === "darwin" ? ["-q", "/dev/null", "sh", "-c", command] : ["-qec", command, "/dev/null"];
  const child = spawn(needProgram(context, "script"), words, { cwd, env: { ...process.env, SHELL: "/bin/sh" } });
  let screen = "";
  child.stdout.on("data", (chunk) => {
    const asked = screen.includes("type yes: ");
    screen += chunk;
    if (!asked && screen.includes("type yes: ")) child.stdin.write(keys);
  });
  return new Promise<{ code: number | null; screen: string }>((resolve) =>
    child.on("close", (code) => resolve({ code, screen })),
  );
}

test("the owner approves the standard and then a claim in a terminal, seeing each sha256", async (context) => {
  const { cwd, file } = project({ workClass: { checker_is_person: true }, claim: { claim: "Fine.\u001b[8m Hidden." } });
  await sealEvidence(file);
  const standard = await inTerminal(context, cwd, APPROVE, "yes\r");
  const between = await standardStatus(file);
  expect(standard).toEqual({ code: 0, screen: expect.stringContaining(between.sha256) });
  expect(between).toMatchObject({ approval: "approved", claims: [{ status: "waiting on the owner" }] });

  const claim = await inTerminal(context, cwd, `${APPROVE} --claim c1`, "YES\r");
  expect(claim).toEqual({ code: 0, screen: expect.stringContaining(between.claims[0]?.sha256 ?? "none") });
  expect(claim.screen).toContain("Fine.\\x1b[8m Hidden.");
  expect((await standardStatus(file)).claims).toMatchObject([{ status: "done" }]);
});

test.for(["no\r", "\r", "\u0003", "\u0004"])("typing %j approves nothing", async (keys, context) => {
  const { cwd } = project();
  expect(await inTerminal(context, cwd, APPROVE, keys)).toEqual({
    code: 1,
    screen: expect.stringContaining("Nothing was approved"),
  });
  expect(existsSync(join(cwd, "evidence.seals.json"))).toBe(false);
});

test("a piped yes is refused, inside a terminal or outside one", async (context) => {
  const { cwd } = project();
  const refusal = expect.stringContaining("refuses piped input");
  expect(await cli(["standard", "approve"], { cwd, input: "yes\n" })).toMatchObject({ code: 2, stderr: refusal });
  expect(await inTerminal(context, cwd, `echo yes | ${APPROVE}`, "")).toEqual({ code: 2, screen: refusal });
  expect(existsSync(join(cwd, "evidence.seals.json"))).toBe(false);
});
