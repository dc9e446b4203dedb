#!/usr/bin/env node
import { explain, systemCode } from "../io/errors.js";
import { packageVersion } from "../io/package.js";
import { overview } from "./catalog.js";
import { EXIT, failureExit } from "./exit.js";

const [first, ...rest] = process.argv.slice(2);
const words = first === "help" ? [...rest, "--help"] : process.argv.slice(2);

/** Set once the output could not be written. Exit 0 or 1 would pass that off as the command's finding. */
let lost = false;

process.stdout.on("error", (error) => {
  // A reader such as `head` may close the pipe early.
  if (systemCode(error) === "EPIPE" || lost) return;
  lost = true;
  const known = explain(error, "standard output");
  console.error(`error: ${known ? `${known.message}\n${known.next}` : `standard output: ${error.message}`}`);
});
// With nowhere to say so, progress and warnings are lost, and the work goes on.
process.stderr.on("error", () => undefined);
process.on("exit", () => {
  if (lost) process.exitCode = failureExit(words[0], EXIT.badInput);
});

if (words[0] === undefined || words[0] === "--help" || words[0] === "-h") {
  console.log(overview());
} else if (words[0] === "--version") {
  console.log(packageVersion());
} else {
  const { dispatch } = await import("./dispatch.js");
  process.exitCode = await dispatch(words);
}
