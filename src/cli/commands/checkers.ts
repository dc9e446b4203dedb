import { listCheckers } from "../../checker/builtins.js";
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
    const closing = "Try one, or your own: receipt-bench run --smoke --checker NAME|FILE";
    return { json: { checkers }, text: `${lines.join("\n")}\n\n${closing}` };
  },
});
