import { once } from "node:events";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { admissionWords } from "../../claims/index.js";
import { deskServer, formatMcpSettings, mcpSettings, openDesk } from "../../desk/index.js";
import { BenchError } from "../../io/errors.js";
import { defineCommand, WORDS } from "../command.js";
import { JUDGE_FLAGS, judgeOptionsOrRules } from "../judge-options.js";
import { spellFlags } from "../settings-flags.js";

export default defineCommand({
  usage: "mcp <paths..>",
  description: 'Be an MCP server on stdio, so that an agent can check a claim before it says or trusts a "done".',
  examples: [
    ["mcp ~/.claude/projects --checker rules --certificate result --settings", "Print the settings that install it"],
    ["mcp record --checker rules --uncertified", "Serve a record, as an agent has it do"],
  ],
  options: (parser) =>
    parser
      .positional("paths", { ...WORDS, describe: "A record, or logs and folders of logs that may still be growing" })
      .options(JUDGE_FLAGS)
      .option("settings", {
        type: "boolean",
        describe: "Print the settings for Claude Code and Codex, and serve nothing",
      }),
  async run(args, { onWarning, note, interruptible }) {
    if (!args.settings && (args.json || process.stdin.isTTY)) {
      throw new BenchError("usage", "mcp speaks to an agent on stdin and stdout", {
        next: "Add --settings to set it up.",
      });
    }
    const desk = await openDesk({ ...judgeOptionsOrRules(args), paths: args.paths, onWarning });
    try {
      note(admissionWords(desk.admission).join("\n"));
      if (args.settings) {
        const settings = mcpSettings([...args.paths, ...spellFlags(JUDGE_FLAGS, args)], process.cwd());
        return { json: settings, text: formatMcpSettings(settings) };
      }
      const { server, settled } = deskServer(desk);
      const ended = Promise.race([once(process.stdin, "end").then(settled), once(interruptible(), "abort")]);
      await server.connect(new StdioServerTransport());
      await ended;
      await server.close();
      return { json: {}, text: "" };
    } finally {
      await desk.close();
    }
  },
});
