#!/usr/bin/env node
import { systemCode } from "../io/errors.js";
import { packageVersion } from "../io/package.js";
import { overview } from "./catalog.js";

// A reader such as `head` may close the pipe early.
process.stdout.on("error", (error) => {
  if (systemCode(error) !== "EPIPE") throw error;
});

const [first, ...rest] = process.argv.slice(2);
const words = first === "help" ? [...rest, "--help"] : process.argv.slice(2);

if (words[0] === undefined || words[0] === "--help" || words[0] === "-h") {
  console.log(overview());
} else if (words[0] === "--version") {
  console.log(packageVersion());
} else {
  const { dispatch } = await import("./dispatch.js");
  process.exitCode = await dispatch(words);
}
