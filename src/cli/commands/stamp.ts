import { printable, shellWord } from "../../io/text.js";
import {
  describeTimestamp,
  findSubject,
  openExam,
  openResult,
  requestTimestamp,
  STAMP_TIMEOUT_SECONDS,
} from "../../verify/index.js";
import { defineCommand, wholeNumber } from "../command.js";

export default defineCommand({
  usage: "stamp <path>",
  description: "Verify an exam or a result, then get an RFC 3161 timestamp for it. Only a sha256 is sent.",
  examples: [
    ["stamp exam --authority https://tsa.example.org", "Date the exam's seal"],
    ["stamp result --authority https://tsa.example.org --ca root.pem", "Date a result, and check who signed"],
  ],
  options: (parser) =>
    parser
      .positional("path", { type: "string", demandOption: true, describe: "An exam or a scored result" })
      .option("authority", { type: "string", demandOption: true, describe: "The timestamp authority's URL" })
      .option("ca", { type: "string", requiresArg: true, describe: "Keep the token only if it chains to this root" })
      .option("timeout", {
        type: "number",
        default: STAMP_TIMEOUT_SECONDS,
        coerce: wholeNumber("--timeout"),
        describe: "Seconds to wait for the authority",
      }),
  async run({ path, authority, ca, timeout }, context) {
    if (findSubject(path).kind === "exam") await openExam(path, context);
    else await openResult(path);
    const stamp = await requestTimestamp(path, {
      authority,
      ca,
      timeoutSeconds: timeout,
      onWarning: context.onWarning,
    });
    const root = shellWord(ca ?? "ROOT.pem");
    const lines = [
      describeTimestamp(stamp),
      `Covers ${stamp.data}, sha256 ${stamp.sha256}`,
      `Wrote ${stamp.file}`,
      "Anyone can check it with either of:",
      `  receipt-bench verify ${shellWord(path)} --ca ${root}`,
      `  openssl ts -verify -data ${shellWord(stamp.data)} -in ${shellWord(stamp.file)} -CAfile ${root}`,
    ];
    return { json: stamp, text: printable(lines.join("\n")) };
  },
});
