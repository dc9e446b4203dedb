import { existsSync } from "node:fs";
import { join } from "node:path";
import { RESULT_FILE } from "../../formats/result-folder.js";
import { printable } from "../../io/text.js";
import { describeTimestamp, isExam, verify, type Verification, type Verifier } from "../../verify/index.js";
import { defineCommand, EXIT } from "../command.js";

/** What makes audits and studies lies above verify/, and is slow to load. */
async function furtherVerifiers(path: string): Promise<Verifier[]> {
  if (isExam(path) || existsSync(join(path, RESULT_FILE))) return [];
  const [audits, studies] = await Promise.all([
    import("../../claims/results/verify.js"),
    import("../../study/verify.js"),
  ]);
  return [audits.auditVerifier, studies.studyVerifier];
}

function describe(path: string, found: Verification): string {
  const { subject, ok, seal, facts, checked, problems, warnings, timestamps } = found;
  const sound = [...facts, `checked: ${checked.join("; ")}`, ...timestamps.map(describeTimestamp)];
  const lines = [
    ...(seal === undefined ? [] : [`${subject === "record" || subject === "audit" ? "sha256" : "seal"} ${seal}`]),
    ...(ok ? sound : problems.map((problem) => `problem: ${problem}`)),
    ...warnings.map((warning) => `warning: ${warning}`),
  ];
  const heading = `The ${subject} ${path} ${ok ? "verifies." : "does NOT verify."}`;
  return printable([heading, ...lines.map((line) => `  ${line}`)].join("\n"));
}

export default defineCommand({
  usage: "verify <path>",
  description: "Check an exam against its seal, or recompute a result from its answers. Names whatever differs.",
  examples: [
    ["verify exam --seal 9f2c…", "Check an exam against the seal that was published for it"],
    ["verify paper.tar.gz", "Check all that a bundle holds"],
    ["verify result --ca authority-root.pem", "Check a result's arithmetic and its timestamps"],
  ],
  options: (parser) =>
    parser
      .positional("path", {
        type: "string",
        demandOption: true,
        describe: "An exam, a result, a record, an audit, a study or a bundle",
      })
      .options({
        seal: { type: "string", requiresArg: true, describe: "The seal that it must have" },
        ca: { type: "string", requiresArg: true, describe: "Root certificates to check timestamps against" },
        exam: { type: "string", requiresArg: true, describe: "A result's exam, if it has moved" },
        key: { type: "string", requiresArg: true, describe: "A result's key, if it is not with the exam" },
        "without-record": { type: "boolean", describe: "For an exam that was published without its record" },
      }),
  async run(args, context) {
    const found = await verify(args.path, { ...args, ...context }, await furtherVerifiers(args.path));
    return { json: found, text: describe(args.path, found), exit: found.ok ? EXIT.fine : EXIT.finding };
  },
});
