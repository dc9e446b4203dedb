import type { Checker } from "../../checker/contract.js";
import { Conversation } from "./conversation.js";
import { encodeCase } from "./protocol.js";

/** The longest timer that Node can set. The bench's own time-out covers the whole pair. */
const NO_TIMEOUT = 2_000_000;

/** A command as a checker, for a wrapper to call. `idOf` gives the id of the case that is being asked. */
export function commandPart(name: string, argv: string[], idOf: () => string): Checker {
  const launch = { argv, env: process.env, cwd: process.cwd(), channel: 1, sandboxed: false } as const;
  let conversation: Conversation | undefined;
  return {
    name,
    async check({ claim, turns, options }) {
      if (!conversation?.usable) conversation = new Conversation(launch, (text) => process.stderr.write(text));
      const chunks = encodeCase({ id: idOf(), ...claim }, turns, options, Infinity) ?? [];
      const reply = await conversation.ask(idOf(), chunks, NO_TIMEOUT);
      if ("outage" in reply) return reply;
      const { verdict } = reply;
      if (verdict === "error") throw new Error(`${name}: ${reply.reason}`);
      return { ...reply, verdict };
    },
  };
}
