import { describe, expect, it, vi } from "vitest";
import { overview } from "../../src/cli/catalog.js";
import { dispatch } from "../../src/cli/dispatch.js";
import { packageFile } from "../../src/io/package.js";
import { cli } from "../support/cli.js";
import { needProgram } from "../support/needs.js";
import { exportsOf, flagsOf } from "./offered.js";
import { offeredBy, RELEASES, storedBy } from "./releases.js";
import { fieldsOf, INPUTS, takeSteps } from "./steps.js";

/** What was offered then and is not now, such as `run: --timeout`. */
function lost(then: Record<string, string[]>, now: Record<string, string[]>) {
  return Object.entries(then).flatMap(([owner, names]) =>
    names.filter((name) => !now[owner]?.includes(name)).map((name) => `${owner}: ${name}`),
  );
}

async function help(words: string[]) {
  if (words.length === 0) return overview();
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  await dispatch([...words, "--help"]);
  const printed = log.mock.calls.join("\n");
  log.mockRestore();
  return printed;
}

/** Only the fields that are there whatever a checker answers. The items of a list come and go with the answers. */
function certain(then: Record<string, string[]>, now: Record<string, string[]>) {
  const isFilled = (step: string, field: string) =>
    !field.includes("[]") || now[step]?.some((other) => other.startsWith(field.slice(0, field.lastIndexOf("[]") + 2)));
  return Object.fromEntries(
    Object.entries(then).map(([step, fields]) => [step, fields.filter((field) => isFilled(step, field))]),
  );
}

describe.each(RELEASES)("a program written against %s", (release) => {
  const offered = offeredBy(release);

  it("finds every export, types included", () => {
    expect(offered.exports["./checker"]).toContain("value defineChecker");
    expect(lost(offered.exports, exportsOf(packageFile("")))).toEqual([]);
  });

  it("finds every command, flag and choice", async () => {
    expect(offered.flags["triplets run"]).toContain("--isolation=sandbox");
    expect(lost(offered.flags, await flagsOf(help))).toEqual([]);
  });

  it("gets every --json field, with its type, from the same command lines", { timeout: 600_000 }, async (context) => {
    needProgram(context, "python3");
    const cwd = storedBy(release, INPUTS);
    const now = await takeSteps(cwd, (words) => cli(words, { cwd }));
    expect(lost(certain(offered.json, now), now)).toEqual([]);
  });

  it("gets every field of a timestamp", async () => {
    const printed = await cli(["verify", "spent", "--ca", "authority.pem", "--json"], { cwd: storedBy(release) });
    expect(fieldsOf(printed.json())).toEqual(expect.arrayContaining(offered.stamped_json));
  });
});
