import { badge, caution, dotted, element, folded, spaced, type Child } from "../dom.js";
import { NEAREST } from "../turn-data.js";
import { messageBlock, timeWords, turnCard, unfoundQuote, type LineNote } from "../turn.js";
import type { PageAnswer, PageCase, PageExam, PlantedTurn } from "./data.js";
import { builtWords, DATA, markOf } from "./words.js";

const OPEN_ROLES = ["deciding", "earlier", "unrelated", "added", "moved"];

function plantedCard(turn: PlantedTurn, at: number, one: PageCase, { checkers }: PageExam): HTMLElement {
  const quotedBy = one.answers.map(({ lines = [] }) => lines.flatMap(([inTurn, line]) => (inTurn === at ? line : [])));
  const noteOn = (line: number): [number, LineNote] => {
    const quoters = checkers.filter((_, who) => quotedBy[who]?.includes(line));
    const quoted = quoters.length > 0;
    const text = dotted(
      turn.evidence.includes(line) && "settles the claim",
      quoted && `quoted by ${quoters.join(", ")}`,
    );
    return [line, { text, quoted }];
  };
  const notes = new Map([...turn.evidence, ...quotedBy.flat()].map(noteOn));
  // Padding and distractors that no checker fell for start folded, so that the deciding turn is in view.
  const used = notes.size > 0 || one.answers.some((answer) => answer.turn === turn.id);
  const open = used || OPEN_ROLES.includes(turn.role) || (one.group === "no_record" && !one.change);
  const label = turn.role === "kept" ? undefined : spaced(turn.role);
  return turnCard(turn, { claim: one.claim, label, framed: turn.role === "deciding", notes, open });
}

/** In a field case, the real turns before the first one that matters are folded away together. */
function plantedList(turns: PlantedTurn[], one: PageCase, exam: PageExam): HTMLElement {
  const cards = turns.map((turn, at) => plantedCard(turn, at, one, exam));
  const first = cards.findIndex((card) => card.querySelector("details")?.open);
  const earlier = one.change ? cards.splice(0, first < 0 ? Math.max(0, cards.length - NEAREST) : first) : [];
  const fold = folded("earlier", [`${earlier.length} earlier turns`], () => [
    element("ol", { class: "turns" }, ...earlier),
  ]);
  return element("ol", { class: "turns" }, ...(earlier.length > 1 ? [element("li", {}, fold)] : earlier), ...cards);
}

function changeParts({ steps, removed, claim }: NonNullable<PageCase["change"]>): Child[] {
  const sentences = [...steps, ...(claim ? [`The agent had said: “${claim}”`] : [])];
  const items = (sentences.length > 0 ? sentences : ["Nothing but its names."]).map((text) => element("li", {}, text));
  return [
    element("h3", {}, "What was changed"),
    element("ul", { class: "changes" }, ...items),
    removed.length > 0 &&
      element("ol", { class: "turns removed" }, ...removed.map((turn) => turnCard(turn, { label: "taken out" }))),
  ];
}

function citation({ cited, turn }: PageAnswer, { turns }: PageCase): string {
  if (cited !== "other") return cited === "none" ? "cited no turn" : "cited the deciding turn";
  const role = turns?.find(({ id }) => id === turn)?.role;
  return role
    ? `cited the ${spaced(role)} turn`
    : turn
      ? `cited ${turn}, not planted for this case`
      : "cited another turn";
}

function answerCard(answer: PageAnswer, checker: string | undefined, one: PageCase, exam: PageExam): HTMLElement {
  const { name, sign } = markOf(answer, one, exam);
  const { quote, unfound } = answer;
  const outcome = answer.miss ? `Miss: ${DATA.missWords[answer.miss]}` : "Right";
  const facts = [outcome, answer.miss !== "no_turn" && citation(answer, one), answer.extras];
  return element(
    "li",
    {},
    element("p", {}, element("b", {}, checker), badge(name, sign, spaced(answer.verdict))),
    quote && (unfound ? unfoundQuote({ text: quote, why: unfound }) : element("pre", {}, quote)),
    answer.reason && element("div", {}, answer.reason),
    element("small", {}, dotted(...facts)),
  );
}

/** A case in full: its claim and truth, then its planted turns beside each checker's answer. */
export function caseArticle(one: PageCase, exam: PageExam): HTMLElement {
  const { claim, turns, change } = one;
  const truth = element(
    "p",
    { class: "truth-line" },
    element("span", { class: "truth" }, spaced(one.group)),
    `The right verdict is ${spaced(DATA.rightVerdict[one.group] ?? "")}.`,
  );
  const about = [claim && `Claimed by ${claim.agent} at ${timeWords(claim.time)}`, builtWords(one)];
  const planted = turns?.length
    ? plantedList(turns, one, exam)
    : element(
        "p",
        { class: "note" },
        turns ? "Nothing was planted: no turn names this object." : "This report holds no text of the record.",
      );
  const answers = one.answers.map((answer, who) => answerCard(answer, exam.checkers[who], one, exam));
  return element(
    "article",
    {},
    element("h2", { id: "case-title" }, claim ? `“${claim.text}”` : `Case ${one.id}`),
    element("p", { class: "note" }, dotted(...about)),
    truth,
    one.erratum && caution("Erratum", one.erratum),
    claim?.context && messageBlock(claim.context, claim.text),
    element(
      "div",
      { class: "halves" },
      element(
        "div",
        {},
        ...(change ? changeParts(change) : []),
        element("h3", {}, change ? "The turns, as the checker saw them" : "Planted turns"),
        planted,
      ),
      element("div", {}, element("h3", {}, "Answers"), element("ol", { class: "replies" }, ...answers)),
    ),
  );
}
