import { BenchError } from "../../io/errors.js";
import { Child, type Launch } from "./child.js";
import { awakeMs, within } from "./clock.js";

/** A program that is still running after this long has started. */
const PATIENCE_MS = 5000;

export function cannotStart(failure: string, noise: string): BenchError {
  const said = noise.trim() === "" ? "" : `Its last output:\n${noise.trimEnd().split("\n").slice(-12).join("\n")}\n`;
  // A module that says why it will not start, and prints no trace, has missed no file.
  const explained = said === "" && failure.startsWith("failed to load");
  const hint = explained ? "" : " A checker sees only its own files; see --include and the --allow flags.";
  const next = `${said}No attempt was spent.${hint}`;
  return new BenchError("usage", `the checker cannot start: it ${failure}`, { next });
}

/** Runs a program for at most `ms`, and tells how it failed, if it did so by itself in that time. */
export async function tryProgram(
  launch: Launch,
  input: "closed" | "open",
  ms = PATIENCE_MS,
): Promise<{ how: string; noise: string } | undefined> {
  const child = new Child(launch, () => {});
  if (input === "closed") child.stdin.end();
  const ending = await within(ms, child.ended);
  child.kill();
  await child.ended;
  return ending?.ok === false ? { how: ending.how, noise: child.noise } : undefined;
}

/** Refuses a command that fails before it is asked anything. One that only minds an empty stdin is let through. */
export async function probeCommand(launch: Launch, scrub: (text: string) => string): Promise<void> {
  const began = awakeMs();
  if (!(await tryProgram(launch, "closed"))) return;
  const failure = await tryProgram(launch, "open", 4 * (awakeMs() - began) + 500);
  if (failure) throw cannotStart(failure.how, scrub(failure.noise));
}
