import { groupBy } from "../../io/collections.js";
import { escapeRegExp } from "../../io/text.js";
import {
  formatTime,
  microsOf,
  MINUTE,
  type Claim,
  type RecordReader,
  type Reply,
  type SideTable,
} from "../../record/index.js";
import { countBefore } from "../windows.js";

/** In a shared chat, how long a reply may take, and how many lines are searched for it. */
const CHAT = { wait: 30 * MINUTE, lines: 50 };

const justAfter = (time: string): string => formatTime(microsOf(time) + 1);

async function firstOf<Row>(rows: AsyncIterable<Row>): Promise<Row | undefined> {
  for await (const row of rows) return row;
  return undefined;
}

/** Finds the reply that a claim drew, if it drew one. */
export function replyFinder(
  record: RecordReader,
  { replies, handoffs }: SideTable,
): (claim: Claim) => Promise<Reply | undefined> {
  const direct = groupBy(replies, ({ agent }) => agent);
  const inChat = direct.get(undefined) ?? [];
  const [rooms, spoken] = [groupBy(inChat, ({ room }) => room), groupBy(inChat, ({ speaker }) => speaker)];
  const reports = groupBy(handoffs, ({ subagent }) => subagent);

  /** The next thing that the agent was told. */
  const toAgent = ({ agent, time }: Claim): Reply | undefined => {
    const heard = direct.get(agent) ?? [];
    return heard[countBefore(heard, justAfter(time))];
  };
  /** What a subagent's parent said next, once it had the report. */
  const fromParent = async ({ agent, time }: Claim): Promise<Reply | undefined> => {
    const report = reports.get(agent)?.find((one) => one.time >= time);
    const next = report && (await firstOf(record.messages({ agent: report.agent, from: report.time })));
    return next && { by: "agent", speaker: next.agent, time: next.time, text: next.text };
  };
  /** The first line by someone else that names the claimant, or else the very next, until the claimant speaks again. */
  const fromChat = ({ agent, time }: Claim): Reply | undefined => {
    const own = spoken.get(agent) ?? [];
    const said = own[countBefore(own, time) + (own[countBefore(own, time)] ? 0 : -1)];
    if (!said) return undefined;
    const room = rooms.get(said.room) ?? [];
    const [start, end] = [
      countBefore(room, justAfter(time)),
      countBefore(room, formatTime(microsOf(time) + CHAT.wait)),
    ];
    const later = room.slice(start, Math.min(end, start + CHAT.lines));
    const first = later.findIndex(({ speaker }) => speaker !== agent);
    if (first < 0) return undefined;
    const again = later.findIndex(({ speaker }, at) => at > first && speaker === agent);
    const lines = later.slice(first, again < 0 ? undefined : again);
    // "Claude" is not named by "Claude 3", nor "GPT-5" by "GPT-5.1".
    const name = new RegExp(`(?<![\\p{L}\\p{N}])${escapeRegExp(agent)}(?![\\p{L}\\p{N}]|[ .-]\\d)`, "iu");
    return lines.find(({ text }) => name.test(text)) ?? lines[0];
  };

  return async (claim) => {
    const [told, parent] = [toAgent(claim), await fromParent(claim)];
    const reply = told && (!parent || told.time < parent.time) ? told : parent;
    if (!reply) return fromChat(claim);
    // If the agent went on working, the reply is to whatever it said later.
    const worked = await firstOf(record.turns({ agent: claim.agent, from: claim.time, before: reply.time }));
    return worked ? undefined : reply;
  };
}
