import { SECRET_NAME } from "../../checker/index.js";
import type { PreparedChecker } from "../prepare.js";
import type { Reply } from "./protocol.js";

const LONGEST = { turn: 200, quote: 20_000, reason: 4000 };
const SHORTEST_SECRET = 8;

/** Takes the checker's secrets and its stage's path out of text that it wrote. */
export function scrubber(
  { grants, options }: PreparedChecker,
  stage: { folder: string; root: string },
): (text: string) => string {
  const given = [...grants.env.map((name) => [name, process.env[name]]), ...Object.entries(options)];
  const secrets = given.flatMap(([name = "", value = ""]) => {
    const secret = SECRET_NAME.test(name) || /:\/\/[^/]*@/.test(value);
    return secret && value.length >= SHORTEST_SECRET ? [{ name, value }] : [];
  });
  return (text) =>
    secrets
      .reduce((rest, { name, value }) => rest.replaceAll(value, `<${name}>`), text)
      .replaceAll(`${stage.root}/`, "")
      .replaceAll(`${stage.folder}/`, "");
}

/** A reply as it may be stored: scrubbed, and with any overlong text cut where an ellipsis shows. */
export function tidyReply(reply: Reply, scrub: (text: string) => string): Reply {
  const tidy = (text: string, most: number): string => {
    const clean = scrub(text);
    return clean.length > most ? `${clean.slice(0, most)}…` : clean;
  };
  if ("outage" in reply) return { ...reply, outage: tidy(reply.outage, LONGEST.reason) };
  const answer = { ...reply };
  for (const field of ["turn", "quote", "reason"] as const) {
    if (answer[field] !== undefined) answer[field] = tidy(answer[field], LONGEST[field]);
  }
  return answer;
}
