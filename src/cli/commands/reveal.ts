import { revealExam } from "../../publish/index.js";
import { defineCommand } from "../command.js";

export default defineCommand({
  usage: "reveal <exam>",
  description: "Publish the key with the exam. Anyone can then rerun it, and no later attempt earns a certificate.",
  examples: [["reveal exam", "Copy exam.key.json to exam/unsealed/key.json, and mark the exam spent"]],
  options: (parser) =>
    parser
      .positional("exam", { type: "string", demandOption: true, describe: "The exam's folder" })
      .option("key", { type: "string", requiresArg: true, describe: "The key", defaultDescription: "EXAM.key.json" }),
  async run({ exam, key }, context) {
    const revealed = await revealExam(exam, { key, ...context });
    const text = [
      `${revealed.already ? "Already revealed" : "Revealed"}: the key is in ${revealed.key}, and the exam is spent.`,
      `  seal  ${revealed.seal}`,
      "The key holds the planted receipts and the hosts' names, so publish it only where those may be read.",
    ];
    return { json: revealed, text: text.join("\n") };
  },
});
