import { writeFileSync } from "node:fs";
import { captureBank } from "./harness/bank.js";
import { FAMILIES } from "./scenarios/index.js";
import { BANK_WORDS } from "./vocabulary.js";

const rows = await captureBank({ families: FAMILIES, vocabulary: BANK_WORDS });
writeFileSync(
  new URL("../starter/bank.jsonl", import.meta.url),
  rows.map((row) => `${JSON.stringify(row)}\n`).join(""),
);
