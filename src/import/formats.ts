import type { Format } from "./format.js";
import { claudeCode } from "./formats/claude-code.js";
import { codex } from "./formats/codex.js";
import { csv } from "./formats/csv.js";
import { miniSweAgent } from "./formats/mini-swe-agent.js";
import { rows } from "./formats/rows.js";
import { village } from "./formats/village.js";

/** A file has the first format that recognises it, so the more particular come first. */
export const FORMATS: readonly Format[] = [rows, village, claudeCode, codex, miniSweAgent, csv];

export const LOG_FORMATS: readonly string[] = FORMATS.map(({ name }) => name);
