// The settings that make Claude Code or Codex call the hook or the MCP server.
import { packageFile } from "../io/package.js";
import { shellWord } from "../io/text.js";

export const HOOK_ADVICE = [
  "For Claude Code, merge this into ~/.claude/settings.json, or a project's .claude/settings.json.",
  "For Codex, into ~/.codex/hooks.json, or a project's .codex/hooks.json. Then open /hooks in Codex and trust both hooks:",
  "it skips a hook until you do, and again whenever the hook's command changes.",
].join("\n");

interface HookGroup {
  hooks: { type: "command"; command: string; timeout: number }[];
}

export interface HookSettings {
  hooks: { Stop: HookGroup[]; SubagentStop: HookGroup[] };
}

export interface McpSettings {
  mcpServers: { "receipt-bench": { command: string; args: string[] } };
}

/** Relative paths in the words mean what they mean in `cwd`. */
function commandLine(words: string[], cwd: string, before = ""): string {
  const whole = [process.execPath, packageFile("dist/cli/main.js"), ...words];
  return `cd ${shellWord(cwd)} && ${before}${whole.map(shellWord).join(" ")}`;
}

/**
 * Both agents take the same JSON. A shell may exit 2 when `cd` fails, which an agent would read as a block, so every
 * failure becomes exit 1.
 */
export function stopHookSettings(flags: string[], cwd: string, timeoutSeconds: number): HookSettings {
  const command = `${commandLine(["hook", ...flags], cwd)} || exit 1`;
  const groups: HookGroup[] = [{ hooks: [{ type: "command", command, timeout: Math.ceil(timeoutSeconds) }] }];
  return { hooks: { Stop: groups, SubagentStop: groups } };
}

export function mcpSettings(words: string[], cwd: string): McpSettings {
  return {
    mcpServers: { "receipt-bench": { command: "sh", args: ["-c", commandLine(["mcp", ...words], cwd, "exec ")] } },
  };
}

/** For a terminal: Claude Code's JSON, and Codex's TOML. */
export function formatMcpSettings(settings: McpSettings): string {
  const { command, args } = settings.mcpServers["receipt-bench"];
  return [
    "For Claude Code, merge this into a project's .mcp.json:",
    JSON.stringify(settings, null, 2),
    "For Codex, add this to ~/.codex/config.toml:",
    `[mcp_servers.receipt-bench]\ncommand = ${JSON.stringify(command)}\nargs = ${JSON.stringify(args)}`,
  ].join("\n\n");
}
