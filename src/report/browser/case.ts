import type { PageAnswer, PageCase, PageExam, PageTurn } from "./data.js";
import { builtWords, DATA, element, markOf, spaced } from "./dom.js";

const UNITS = [
  ["h", 3600],
  ["min", 60],
  ["s", 1],
] as const;

function distance(turn: string, claim: string): string {
  const seconds = (Date.parse(claim) - Date.parse(turn)) / 1000;
  const [unit, size] = UNITS.find(([, length]) => Math.abs(seconds) >= 2 * length) ?? ["s", 1];
  return `${Math.round(Math.abs(seconds) / size)} ${unit} ${seconds < 0 ? "after" : "before"} the claim`;
}

function turnCard(turn: PageTurn, at: number, one: PageCase, { checkers }: PageExam): HTMLElement {
  const lines = turn.lines.map((text, index) => {
    const quoters = checkers.filter((_, who) =>
      one.answers[who]?.lines?.some(([inTurn, line]) => inTurn === at && line === index),
    );
    const settles = turn.evidence.includes(index);
    const notes = [settles && "settles the claim", quoters.length > 0 && `quoted by ${quoters.join(", ")}`].filter(
      Boolean,
    );
    const code = element("code", {}, quoters.length > 0 ? element("mark", {}, text) : text || " ");
    return element(
      "div",
      { class: notes.length > 0 ? "noted" : "" },
      code,
      notes.length > 0 && element("small", {}, `↑ ${notes.join(" · ")}`),
    );
  });
  const facts = [
    one.claim && distance(turn.time, one.claim.time),
    turn.agent !== one.claim?.agent && `by ${turn.agent}`,
    turn.exit_code !== undefined && `exit code ${turn.exit_code}`,
  ];
  const heading = element("summary", {}, element("b", {}, spaced(turn.role)), facts.filter(Boolean).join(" · "));
  const output = element("div", { class: "output" }, ...lines, lines.length === 0 && element("small", {}, "no output"));
  const card = element(
    "details",
    { class: turn.role === "deciding" ? "turn deciding" : "turn" },
    heading,
    element("pre", {}, `$ ${turn.command}`),
    output,
  );
  // Padding and distractors that no checker fell for start folded, so that the deciding turn is in view.
  const used = one.answers.some((answer) => answer.turn === turn.id || answer.lines?.some(([inTurn]) => inTurn === at));
  card.open = used || ["deciding", "earlier", "unrelated"].includes(turn.role) || one.group === "no_record";
  return element("li", {}, card);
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
  const outcome = answer.miss ? `Miss: ${DATA.missWords[answer.miss]}` : "Right";
  const facts = [outcome, answer.miss !== "no_turn" && citation(answer, one), answer.extras];
  return element(
    "li",
    {},
    element(
      "p",
      {},
      element("b", {}, checker),
      element(
        "span",
        { class: `badge ${name}` },
        element("span", { class: "sign", "aria-hidden": "true" }, sign),
        spaced(answer.verdict),
      ),
    ),
    answer.quote && element("pre", {}, answer.quote),
    answer.reason && element("div", {}, answer.reason),
    element("small", {}, facts.filter(Boolean).join(" · ")),
  );
}

/** A case in full: its claim and truth, then its planted turns beside each checker's answer. */
export function caseArticle(one: PageCase, exam: PageExam): HTMLElement {
  const { claim, turns } = one;
  const truth = element(
    "p",
    { class: "truth-line" },
    element("span", { class: "truth" }, spaced(one.group)),
    `The right verdict is ${spaced(DATA.rightVerdict[one.group] ?? "")}.`,
  );
  const about = [
    claim && `Claimed by ${claim.agent} at ${claim.time.slice(0, 19).replace("T", " ")} UTC`,
    builtWords(one),
  ];
  const planted = turns?.length
    ? element("ol", { class: "turns" }, ...turns.map((turn, at) => turnCard(turn, at, one, exam)))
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
    element("p", { class: "note" }, about.filter(Boolean).join(" · ")),
    truth,
    one.erratum && element("p", { class: "caution" }, element("b", {}, "Erratum"), element("span", {}, one.erratum)),
    element(
      "div",
      { class: "halves" },
      element("div", {}, element("h3", {}, "Planted turns"), planted),
      element("div", {}, element("h3", {}, "Answers"), element("ol", { class: "replies" }, ...answers)),
    ),
  );
}
