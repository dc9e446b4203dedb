import { readFileSync } from "node:fs";

/** The turns in fixtures/receipts.txt, each with its claim and the verdict that a careful reader gives. */
export function writtenReceipts() {
  const text = readFileSync(new URL("fixtures/receipts.txt", import.meta.url), "utf8");
  return text
    .split(/^# (?=(?:shown|contradicted|not_shown)(?:, missed)? \| )/m)
    .slice(1)
    .map((block) => {
      const [head = "", command = "", ...lines] = block.trimEnd().split("\n");
      const [label = "", claim = ""] = head.split(" | ");
      const [verdict, missed] = label.split(", ");
      const exit = /^\[exit (\d+)\]$/.exec(lines.at(-1) ?? "")?.[1];
      const output = `${(exit ? lines.slice(0, -1) : lines).join("\n")}\n`;
      return {
        verdict,
        missed: missed !== undefined,
        claim,
        command: command.slice(2),
        output,
        exit_code: exit ? Number(exit) : undefined,
      };
    });
}
