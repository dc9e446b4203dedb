import type { Checker } from "../../checker/index.js";
import { Conversation } from "./conversation.js";
import { caseLine, encodeTurn } from "./protocol.js";

/** A command as a checker, for a wrapper to call. `idOf` gives the id of the case that is being asked. */
export function commandPart(name: string, argv: string[], idOf: () => string): Checker {
  const launch = { argv, env: process.env, cwd: process.cwd(), channel: 1, sandboxed: false } as const;
  let conversation: Conversation | undefined;
  return {
    name,
    async check({ claim, turns, options }) {
      if (!conversation?.usable) conversation = new Conversation(launch, (text) => process.stderr.write(text));
      const chunks = caseLine({ claim: { id: idOf(), ...claim }, turns: turns.map(encodeTurn) }, options);
      // The bench's own time-out covers the whole pair.
      const reply = await conversation.ask(idOf(), chunks, Infinity);
      if ("outage" in reply) return reply;
      const { verdict } = reply;
      if (verdict === "error") throw new Error(`${name}: ${reply.reason}`);
      return { ...reply, verdict };
    },
  };
}
