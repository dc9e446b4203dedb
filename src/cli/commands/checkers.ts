import { frozenVersions, listCheckers } from "../../checker/index.js";
import { defineCommand } from "../command.js";

export default defineCommand({
  usage: "checkers",
  description: "List the built-in checkers.",
  examples: [["checkers", "Each name is one that --checker takes"]],
  options: (parser) => parser,
  async run() {
    const checkers = listCheckers();
    const width = Math.max(...checkers.map(({ name }) => name.length)) + 2;
    const lines = checkers.map(({ name, summary }) => name.padEnd(width) + summary);
    const frozen = frozenVersions().toReversed();
    const closing =
      `A bare name is the latest version. Each release's is frozen: ${frozen.map((at) => `rules@${at}`).join(", ")}, and so for each name.\n` +
      "Try one, or your own: receipt-bench run --smoke --checker NAME|FILE";
    return { json: { checkers, frozen_versions: frozen }, text: `${lines.join("\n")}\n\n${closing}` };
  },
});
