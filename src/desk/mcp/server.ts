import { setImmediate as nextTick } from "node:timers/promises";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import pLimit from "p-limit";
import { z } from "zod";
import { admissionWords } from "../../claims/index.js";
import { BenchError, required } from "../../io/errors.js";
import { packageVersion } from "../../io/package.js";
import { oneLine } from "../../io/text.js";
import { renderLines } from "../../terminal/index.js";
import { claimOfQuestion } from "../ask/question.js";
import type { Desk } from "../live/desk.js";
import { NOTICE_FIELD, shortText, toolResult, VERDICT_FIELDS, verdictFields, withoutSecrets } from "./results.js";

const MAX_CLAIM = 2000;
const CLAIMS_LISTED = 20;
const AGENTS_LISTED = 10;
/** Characters of a turn in one result. */
const PAGE = 16_000;
const READ_ONLY = { readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint: false };

const Agent = z.string().max(500).optional();
const CHECKER_FIELDS = {
  certified: z.boolean(),
  checker: z.string().describe("What the checker's certificate covers"),
};

function checkerFields({ admission }: Desk): { certified: boolean; checker: string } {
  return { certified: admission.certified, checker: admissionWords(admission).join("\n") };
}

/** With no name, the agent that was last at work. In growing logs that is mostly the caller, whose call was just written. */
function agentMeant(desk: Desk, name: string | undefined): string {
  const agent = name?.trim() ? desk.agentNamed(name) : desk.agents()[0];
  if (agent === undefined) throw new BenchError("input", "the logs hold no agent yet");
  return agent;
}

function offerCheckClaim(server: McpServer, desk: Desk, answer: typeof toolResult): void {
  const whose = desk.isLive ? "the agent that was last at work, which is usually you" : "each agent, apart";
  const config = {
    description:
      "Check a claim against what an agent really ran in its last 24 hours. Use it before you say that something is " +
      "done, or before you trust another agent's report. `not_shown` means that no line settles it, not that it is false.",
    inputSchema: {
      claim: z.string().trim().min(1).max(MAX_CLAIM).describe('A statement, such as "All tests pass."'),
      agent: Agent.describe(`Whose turns to read: a name, or a part of one. The default is ${whose}`),
    },
    outputSchema: {
      ...VERDICT_FIELDS,
      agent: z.string().optional().describe("Whose turns decide"),
      agents: z.array(z.object({ agent: z.string(), verdict: VERDICT_FIELDS.verdict })).optional(),
      ...CHECKER_FIELDS,
      ...NOTICE_FIELD,
    },
    annotations: READ_ONLY,
  };
  server.registerTool("check_claim", config, ({ claim, agent: name }) =>
    answer(async () => {
      if (desk.isLive) await desk.catchUp();
      const agent = desk.isLive || name?.trim() ? agentMeant(desk, name) : undefined;
      const settled = await desk.check(claim.endsWith("?") ? claimOfQuestion(claim) : claim, agent);
      return {
        ...(await verdictFields(settled)),
        agent: settled.agent && oneLine(settled.agent, 500),
        agents: settled.agents
          ?.slice(-AGENTS_LISTED)
          .map((one) => ({ agent: oneLine(one.agent, 500), verdict: one.verdict })),
        ...checkerFields(desk),
      };
    }),
  );
}

function offerListClaims(server: McpServer, desk: Desk, answer: typeof toolResult): void {
  const config = {
    description: `List an agent's latest claims with their verdicts, newest first, ${CLAIMS_LISTED} at most. It also names other recent agents.`,
    inputSchema: { agent: Agent.describe("A name, or a part of one. The default is the agent that was last at work") },
    outputSchema: {
      agent: z.string(),
      claims: z.array(z.object({ claim: z.string(), time: z.string(), ...VERDICT_FIELDS })),
      other_agents: z.array(z.string()),
      ...CHECKER_FIELDS,
      ...NOTICE_FIELD,
    },
    annotations: READ_ONLY,
  };
  server.registerTool("list_claims", config, ({ agent: name }) =>
    answer(async () => {
      await desk.catchUp();
      const agent = agentMeant(desk, name);
      const claims: object[] = [];
      for (const statement of desk.latest.byAgent.get(agent) ?? []) {
        if (claims.length < CLAIMS_LISTED) await desk.judge(statement);
        for (const { text, status } of statement.claims.slice(0, CLAIMS_LISTED - claims.length)) {
          const fields = await verdictFields(required(status, "verdict"));
          claims.push({ claim: await shortText(text), time: statement.time, ...fields });
        }
      }
      const others = desk.agents().filter((other) => other !== agent);
      const other_agents = others.slice(0, AGENTS_LISTED).map((other) => oneLine(other, 500));
      return { agent: oneLine(agent, 500), claims, other_agents, ...checkerFields(desk) };
    }),
  );
}

function offerGetTurn(server: McpServer, desk: Desk, answer: typeof toolResult): void {
  const config = {
    description: "Read one turn in full: its command and its output. A long one comes in pages.",
    inputSchema: {
      turn: z.string().max(200).describe("The turn's id, from check_claim or list_claims"),
      agent: Agent.describe("Whose turn it is. Naming the agent makes the search quick"),
      offset: z.int().min(0).default(0).describe("The `next_offset` of the page before"),
    },
    outputSchema: {
      turn: z.string(),
      agent: z.string(),
      time: z.string(),
      exit_code: z.int().optional(),
      status: z.string().optional().describe("Why it has no finished result"),
      command: z.string(),
      output: z.string(),
      next_offset: z.int().optional().describe("Absent on the last page"),
      ...NOTICE_FIELD,
    },
    annotations: READ_ONLY,
  };
  server.registerTool("get_turn", config, ({ turn: id, agent: name, offset }) =>
    answer(async () => {
      if (desk.isLive) await desk.catchUp();
      const turn = await desk.findTurn(id, name?.trim() ? desk.agentNamed(name) : undefined);
      if (!turn) throw new BenchError("input", `there is no turn "${oneLine(id)}"`);
      const command = await withoutSecrets(turn.command);
      const output = await withoutSecrets(renderLines(turn.output).join("\n"));
      const end = offset + PAGE;
      return {
        ...{
          turn: id,
          agent: oneLine(turn.agent, 500),
          time: turn.time,
          exit_code: turn.exit_code,
          status: turn.status,
        },
        command: command.slice(offset, end),
        output: output.slice(Math.max(0, offset - command.length), Math.max(0, end - command.length)),
        next_offset: end < command.length + output.length ? end : undefined,
      };
    }),
  );
}

export interface DeskServer {
  server: McpServer;
  /** Resolves once the calls that have arrived are answered. */
  settled(): Promise<void>;
}

/** The desk as an MCP server, ready to be connected to a transport. It answers one call at a time. */
export function deskServer(desk: Desk): DeskServer {
  const server = new McpServer({ name: "receipt-bench", version: packageVersion() });
  const inTurn = pLimit(1);
  for (const offer of [offerCheckClaim, offerListClaims, offerGetTurn]) {
    offer(server, desk, (work) => inTurn(() => toolResult(work)));
  }
  // The SDK takes a moment to hand a call over, and another to send its result.
  return { server, settled: () => nextTick().then(() => inTurn(nextTick)) };
}
