import type { Format } from "./format.js";
import { atif } from "./formats/atif.js";
import { anthropicChat, openaiChat } from "./formats/chat.js";
import { claudeCode } from "./formats/claude-code.js";
import { codex } from "./formats/codex.js";
import { codexExec } from "./formats/codex-exec.js";
import { copilotCli } from "./formats/copilot-cli.js";
import { csv } from "./formats/csv.js";
import { cursor } from "./formats/cursor.js";
import { geminiCli } from "./formats/gemini-cli.js";
import { geminiStream } from "./formats/gemini-stream.js";
import { hermes } from "./formats/hermes.js";
import { inspect } from "./formats/inspect.js";
import { miniSweAgent } from "./formats/mini-swe-agent.js";
import { opencode } from "./formats/opencode.js";
import { openhands } from "./formats/openhands.js";
import { otel } from "./formats/otel.js";
import { pi } from "./formats/pi.js";
import { rows } from "./formats/rows.js";
import { sweAgent } from "./formats/swe-agent.js";
import { tauBench } from "./formats/tau-bench.js";
import { terminal } from "./formats/terminal.js";
import { village } from "./formats/village.js";

/** A file has the first format that recognises it, so the more particular come first. */
export const FORMATS: readonly Format[] = [
  rows,
  village,
  cursor,
  claudeCode,
  codex,
  codexExec,
  geminiCli,
  geminiStream,
  copilotCli,
  pi,
  opencode,
  inspect,
  atif,
  sweAgent,
  miniSweAgent,
  openhands,
  tauBench,
  hermes,
  otel,
  anthropicChat,
  openaiChat,
  terminal,
  csv,
];

export const LOG_FORMATS: readonly string[] = FORMATS.map(({ name }) => name);
