import { packageFile } from "../../io/package.js";
import { shellWord } from "../../io/text.js";

export const SETTINGS_FILES = {
  "claude-code": "~/.claude/settings.json, or a project's .claude/settings.json",
  codex: "~/.codex/hooks.json, or a project's .codex/hooks.json",
};

export interface HookSettings {
  hooks: { Stop: { hooks: { type: "command"; command: string; timeout: number }[] }[] };
}

/**
 * The settings that make Claude Code or Codex call `hook` with these flags, from `cwd`. Both take the same JSON.
 * A shell may exit 2 when `cd` fails, which an agent would read as a block, so every failure becomes exit 1.
 */
export function stopHookSettings(flags: string[], cwd: string, timeoutSeconds: number): HookSettings {
  const words = [process.execPath, packageFile("dist/cli/main.js"), "hook", ...flags];
  const command = `cd ${shellWord(cwd)} && ${words.map(shellWord).join(" ")} || exit 1`;
  return { hooks: { Stop: [{ hooks: [{ type: "command", command, timeout: Math.ceil(timeoutSeconds) }] }] } };
}
