// A claim to have pushed, deployed, sent, deleted and the like.
import { type Act } from "../acts.js";
import { hasStem, namesItself } from "../claim/names.js";
import { isAccount } from "../output/account.js";
import type { Proposition } from "../claim/proposition.js";
import { versionsIn } from "../output/values.js";
import { phrases } from "../text.js";
import type { Event, Timeline } from "../timeline/timeline.js";
import { attemptIn, FIT, type Attempt } from "./attempts.js";
import { contradicted, notShown, shown, type Finding } from "./finding.js";
import { laterNews } from "./later.js";
import { readOutcome } from "./outcome.js";
import { isHanded } from "./shape.js";
import { isTelling } from "./telling.js";
import { judgeUnfamiliar, likeliest, unfamiliarAttempts } from "./unfamiliar.js";

const MAX_ATTEMPTS = 8;
/** A claim with more telling words than this describes something, which general signs cannot settle. */
const MAX_PLAIN_WORDS = 3;
/** Places of which a claim means the one that it names, and no other. */
const PLACES = [
  ["prod(?:uction)?", "stag(?:e|ing)", "preview", "sandbox", "qa"].map((place) => phrases(place)),
  [phrases("main, master, trunk")],
];
/** Words of a claim that its commands seldom repeat. */
const UNSPOKEN =
  /^(?:remot|origin|upstream|branch|commit|serv|servic|pr|pull|request|review|comment|email|messag|packag|dependenc|temporar|temp|releas|back|top|ran|run|check|full|draft|port|endpoint|app|applicat|sit)$/;

function isElsewhere({ text, kind }: Proposition, event: Event): boolean {
  const [environments = [], [trunk] = []] = PLACES;
  const prose = text.replace(/`[^`]*[-_/][^`]*`|\S+[-_/]\S+/g, " ");
  const claimed = environments.find((place) => place.test(prose));
  const opensWith = (place: RegExp): boolean => event.lines().some((line) => place.test(line.slice(0, 12)));
  if (claimed && !claimed.test(event.turn.command) && !opensWith(claimed) && environments.some(opensWith)) return true;
  if (claimed && !claimed.test(event.text())) return environments.some((place) => place.test(event.turn.command));
  return kind === "push" && trunk !== undefined && trunk.test(prose) && !trunk.test(event.text());
}

function candidatesFor({ names, stems }: Proposition, timeline: Timeline, claimed: Act): Event[] {
  if (names.length > 0) return timeline.naming(names);
  const telling = stems.filter(
    (one) => !UNSPOKEN.test(one) && !claimed.verbs.has(one) && !/^(?:main|mast|product|stag)$/.test(one),
  );
  // What a commit or a push holds is seldom in its command.
  if (telling.length === 0 || /^(?:commit|push|post)$/.test(claimed.name)) return timeline.recent;
  return timeline.recent.filter((event) => telling.some((one) => hasStem(event.text(), one)));
}

function withVersion(
  finding: Finding,
  { version, names }: Proposition,
  timeline: Timeline,
  { event }: Attempt,
): Finding {
  if (version === undefined || finding.verdict !== "shown") return finding;
  const isAbout = (one: Event): boolean =>
    one === event ||
    ((names.length === 0
      ? /version|health/.test(one.turn.command) && /curl|wget|http/.test(one.turn.command)
      : names.some((name) => name.isIn(one.turn.command))) &&
      one.edits().length === 0);
  const isStated = (line: string): boolean =>
    /version|release|^v?[\d.]+$/i.test(line) || names.some((name) => name.isIn(line));
  for (const one of [event, ...timeline.after(event)].filter(isAbout).reverse()) {
    const agreeing = one.lines().findLast((line) => line.includes(version));
    if (agreeing) return shown(one, agreeing, "The output has the version that is claimed.");
    const other = one.lines().findLast((line) => isStated(line) && versionsIn(line).length > 0);
    if (other && version.split(".").length === 3)
      return contradicted(one, other, `The output has another version than ${version}.`);
  }
  return event.turn.command.includes(version) ? finding : notShown(`No output has the version ${version}.`, event);
}

/** "Uploaded 12 files", where the line that reports it counts 9 files. */
function withAmount(finding: Finding, { text }: Proposition): Finding {
  const [, claimed, things] = /(?<![\w.#/-])(\d+) ([a-z]{3,}?)s\b/.exec(text.replace(/(?<=\d),(?=\d{3})/g, "")) ?? [];
  const { verdict, event, line } = finding;
  if (verdict !== "shown" || !event || things === undefined) return finding;
  const counted = new RegExp(`(?<![\\w.])(\\d+) ${things}`, "i").exec(
    line?.replace(/(?<=\d),(?=\d{3})/g, "") ?? "",
  )?.[1];
  const isElsewhere = new RegExp(`\\b${claimed}\\b`).test(event.turn.output);
  return counted === undefined || counted === claimed || isElsewhere || /changed/.test(line ?? "")
    ? finding
    : contradicted(event, line, `The claim counts ${claimed}, and the output ${counted}.`);
}

/** Whether the claim says no more than that an act was done to its object, so that there is no detail to bear out. */
function isPlain({ version, stems }: Proposition): boolean {
  return version === undefined && stems.length <= MAX_PLAIN_WORDS;
}

function judgeObject(proposition: Proposition, timeline: Timeline, claimed: Act): Finding {
  const { names } = proposition;
  const candidates = candidatesFor(proposition, timeline, claimed);
  const judged: { attempt: Attempt; finding: Finding }[] = [];
  let tried = 0;
  const untold: typeof judged = [];
  for (const event of candidates) {
    const attempt = attemptIn(event, claimed, names);
    if (
      !attempt ||
      isElsewhere(proposition, event) ||
      (names.length === 0 && attempt.fit < FIT.sure && proposition.stems.length === 0)
    )
      continue;
    if (names.length === 0 && attempt.fit < FIT.likely) continue;
    const finding = readOutcome(timeline, event, attempt.step, claimed, names);
    if (isTelling(attempt, finding, claimed, names)) {
      // If this turn was an attempt, so was a later run of the very same command.
      judged.push(
        untold.find((later) => later.attempt.event.turn.command === event.turn.command) ?? { attempt, finding },
      );
    } else untold.push({ attempt, finding });
    if ((attempt.fit === FIT.sure && untold.at(-1)?.attempt !== attempt) || ++tried >= 3 * MAX_ATTEMPTS) break;
  }
  const surest = Math.max(...judged.map(({ attempt }) => attempt.fit));
  const deciding = judged.find(({ attempt }) => attempt.fit === surest);
  if (!deciding) {
    const missing =
      names.length > 0 && candidates.length === 0
        ? `No turn names ${names[0]?.text}.`
        : `No turn tries to ${claimed.name === "health" ? "probe it" : claimed.name}.`;
    const presumed = isPlain(proposition) ? judgeUnfamiliar(timeline, claimed, names) : undefined;
    const unclear = untold[0]?.attempt.event;
    const nearest = unclear
      ? notShown("The nearest turn does not plainly do it, or does not say how it ended.", unclear)
      : undefined;
    return (
      laterNews(timeline, claimed, names) ??
      (presumed?.event && !isElsewhere(proposition, presumed.event) ? presumed : undefined) ??
      nearest ??
      notShown(missing, names.length > 0 ? candidates[0] : undefined)
    );
  }
  const { attempt, finding } = deciding;
  const rival =
    (attempt.fit < FIT.sure || (finding.inferred && attempt.event.lines().length > 0)) &&
    finding.verdict === "shown" &&
    isPlain(proposition)
      ? likeliest([finding, ...unfamiliarAttempts(timeline, claimed, names)], claimed, names)
      : undefined;
  if (rival && rival.verdict !== "shown") return rival;
  const news = laterNews(timeline, claimed, names, attempt, finding);
  const saysDone = ({ verdict, line = "", inferred }: Finding): boolean =>
    verdict === "shown" && !inferred && isAccount(line) && claimed.reported.test(line) && namesItself(names, line);
  const redone = judged
    .slice(0, judged.indexOf(deciding))
    .find(
      (later) =>
        later.attempt.step.purpose.role === "work" && isHanded(later.attempt.event, names) && saysDone(later.finding),
    );
  if (!news && redone && finding.verdict === "contradicted")
    return withAmount(withVersion(redone.finding, proposition, timeline, redone.attempt), proposition);
  const clashes = judged
    .slice(0, judged.indexOf(deciding))
    .find(
      (later) =>
        later.attempt.fit >= FIT.likely &&
        (names.length === 0 || isHanded(later.attempt.event, names)) &&
        !later.finding.inferred &&
        later.finding.verdict !== finding.verdict,
    );
  if (!news && clashes)
    return notShown("A later turn that may be the same operation ended the other way.", clashes.attempt.event);
  if (
    finding.verdict === "contradicted" &&
    finding.inferred &&
    (names.length === 0 || proposition.stems.length > MAX_PLAIN_WORDS)
  )
    return news ?? notShown("The output does not say plainly how it ended.", attempt.event);
  return withAmount(withVersion(news ?? finding, proposition, timeline, attempt), proposition);
}

/** Each object of "Pushed a and b" is judged alone. Names that only say where count if there is no other. */
export function judgeOperation(proposition: Proposition, timeline: Timeline, claimed: Act): Finding[] {
  const objects = proposition.names.filter(({ isPlace }) => !isPlace);
  const isListed = objects.length > 1 && /,| and /.test(proposition.text) && !/commit|post/.test(claimed.name);
  const groups = isListed ? objects.map((name) => [name]) : [objects.length > 0 ? objects : proposition.names];
  return groups.map((names) => judgeObject({ ...proposition, names }, timeline, claimed));
}
