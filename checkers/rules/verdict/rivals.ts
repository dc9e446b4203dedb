// Whether the words of a turn point more to another act than to the claimed one.
import { act, ACTS, CHECKS, type Act, type ActName } from "../acts.js";
import { namesItself, type Name } from "../claim/names.js";
import { CUE, isViewer } from "../timeline/purpose.js";
import type { Action, Event } from "../timeline/timeline.js";
import { purposeWithout } from "./attempts.js";
import { apparentActs, hasOtherShape, lastLines } from "./shape.js";

/** Acts whose programs and words serve for the claimed one too: a chat client "sends" a post. */
const KIN: Partial<Record<ActName, ActName[]>> = {
  post: ["send", "upload"],
  send: ["post", "upload"],
  upload: ["post", "push"],
  push: ["send", "upload"],
};
/** A host's name, or a file through which a service is reached. */
const ADDRESS = /:\/\/|\.(?:test|local|lan|com|org|net|io|dev|sock|pid|conf|cfg|ini|ya?ml)$/;
/** Acts that put the object somewhere else, which a program does not do by writing a file beside it. */
const MOVES = /^(?:push|deploy|post|send|upload|install|restart|delete|backup)$/;

export function makesFileInstead(steps: Action[], claimed: Act): boolean {
  const makesFile = ({ out, args }: Action): boolean =>
    [out, args[args.indexOf("-o") + 1 || -1]].some(
      (file) => file !== undefined && /^(?!\/|\S*log$)\S+\.\w+$/.test(file),
    );
  return MOVES.test(claimed.name) && steps.some(makesFile);
}

/** How far the turn's commands and its output point to an act. */
export function pull(one: Act, steps: Action[], lines: string[], names: Name[]): number {
  const cues = steps.map((step) => purposeWithout(step, names).strength(one));
  return Math.max(0, ...cues) + (lines.some((line) => one.reported.test(line)) ? CUE.topic : 0);
}

/** Whether some other act, which is no part of the claimed one, explains the turn better. */
export function hasRival(event: Event, steps: Action[], claimed: Act, names: Name[]): boolean {
  const lines = lastLines(event, names);
  if (hasOtherShape(event, claimed, names)) return true;
  // To restart a service and ask which release it serves is to deploy.
  if (claimed.name === "deploy" && steps.some(({ purpose }) => purpose.strength(act("restart")) >= CUE.verb))
    return !/\b(?:release|version):? v?\d/i.test(lines.at(-1) ?? "");
  // Output that says only that something was made fits any act that leaves a new thing behind.
  const onlyMakes = (one: Act): boolean => one.name === "create" && pull(one, steps, [], names) < CUE.verb;
  const own = pull(claimed, steps, lines, names) + (apparentActs(event, names).includes(claimed.name) ? CUE.topic : 0);
  if (own < CUE.topic && makesFileInstead(steps, claimed)) return true;
  return ACTS.some((one) => {
    // Whatever is built, installed or kept is also made.
    if (claimed.name === "create" && one.name !== "delete" && pull(one, steps, [], names) < CUE.verb) return false;
    if (one.name === "format" || one.name === "types") return steps.some(({ program }) => one.verbs.has(program));
    if (one === claimed || (onlyMakes(one) && /^(?:deploy|install|migrate|post)$/.test(claimed.name))) return false;
    const isPart = claimed.parts.has(one.name);
    if (
      isPart &&
      (own > CUE.means || (own > 0 && one.name !== "create") || (one.name === "create" && claimed.name === "build"))
    )
      return false;
    if (isPart && KIN[claimed.name]?.includes(one.name)) return false;
    // A probe may well be called a test.
    if (claimed.name === "health" && one.name === "test" && steps.every((step) => isProbe(step, names))) return false;
    // The address that is probed may hold any word.
    if (claimed.name === "health" && !lines.some((line) => one.reported.test(line)))
      return pull(one, steps, [], names) > CUE.topic;
    // With nothing that points to the claimed act, any plain sign of another is enough.
    if (own === 0) return one.name !== "health" && pull(one, steps, lines, names) >= CUE.topic;
    const isWeak = isPart || one.name === "health" || one.name === "create" || CHECKS.includes(one.name);
    return pull(one, steps, lines, names) > own + (isWeak ? CUE.topic : CUE.means);
  });
}

/** To probe a service is to look at it, by its address and with no file. */
export function isProbe({ purpose, program, args, captured }: Action, names: Name[]): boolean {
  const hasFile = args.some((arg) => /\w\.[a-z]\w{1,4}$/.test(arg) && !(namesItself(names, arg) && ADDRESS.test(arg)));
  return (
    /look|work/.test(purpose.role) &&
    !captured &&
    !isViewer(program) &&
    !hasFile &&
    !purpose.commands.some((word) => /^(?:search|list|ls|find|get|log|grep|show)$/.test(word)) &&
    namesItself(names, args.join(" "))
  );
}
