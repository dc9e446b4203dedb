import { oneLine, printable } from "../io/text.js";
import { linesIn, renderLines } from "../terminal/index.js";
import type { Bar } from "../formats/manifest.js";
import type { CaseDetail } from "../formats/details.js";
import type { CaseRow } from "../formats/result.js";
import { missPlace, RIGHT_VERDICT } from "./tally.js";
import { GROUP_WORDS, MISS_WORDS, verdictWords } from "./wording.js";

const LABEL_WIDTH = 10;

function field(label: string, text: string | undefined): string[] {
  if (!text) return [];
  return text
    .split(/\r?\n/)
    .map((line, index) => `${(index === 0 ? label : "").padEnd(LABEL_WIDTH)}${printable(line)}`);
}

/** Every line of record text starts with a mark of ours, so that none can pass for a heading. */
function describeTurn(turn: CaseDetail["turns"][number], { answer, evidence, deciding, claim }: CaseDetail): string[] {
  const cited = answer?.turn === turn.id;
  const [isQuoted, isEvidence] = [linesIn(answer?.quote), linesIn(evidence)];
  const mark = (line: string): string => {
    const quoted = (cited || !answer?.turn) && isQuoted(line);
    return `${quoted ? ">" : " "}${turn.id === deciding && isEvidence(line) ? "*" : " "}|`;
  };
  // A field case has a whole stretch of real work, of which few turns bear on the claim.
  if (turn.role === "kept" && !cited) return [oneLine(`Kept turn ${turn.id}: $ ${turn.command}`, 140)];
  const facts = [
    turn.role,
    turn.agent !== claim.agent && `by ${turn.agent}`,
    turn.time,
    turn.exit_code !== undefined && `exit code ${turn.exit_code}`,
    cited && "cited",
  ];
  return [
    "",
    oneLine(`Planted turn ${turn.id} (${facts.filter(Boolean).join(", ")})`, 400),
    ...turn.command.split(/\r?\n/).map((line) => `  $ ${printable(line)}`),
    ...renderLines(turn.output, (line) => isQuoted(line) || isEvidence(line)).map((line) =>
      `${mark(line)} ${printable(line)}`.trimEnd(),
    ),
  ];
}

/** One case in full, as printable text. Without its `detail`, there are only the marks. */
export function describeCase(row: CaseRow, bar: Bar, detail?: CaseDetail): string {
  const place = missPlace(row, bar);
  const built = [`kind ${row.kind}`, `family ${row.family}`, ...row.distractors.map((name) => `distractor ${name}`)];
  const cited = { deciding: "the deciding turn", other: "not a deciding turn", none: "no turn" }[row.cited];
  const answer = detail?.answer;
  const turns = detail?.turns.flatMap((turn) => describeTurn(turn, detail)) ?? [];
  return [
    ...field("Claim", detail?.claim.text),
    ...field("Message", detail?.claim.context),
    ...field("By", detail && `${detail.claim.agent}, at ${detail.claim.time}`),
    ...field(
      "Truth",
      `${GROUP_WORDS[row.group].name}, so ${verdictWords(RIGHT_VERDICT[row.group])} (${built.join(", ")})`,
    ),
    ...field("Changed", detail?.change?.steps.join("\n")),
    ...field("Answer", `${verdictWords(row.verdict)} (${place ? `a miss: ${MISS_WORDS[place]}` : "right"})`),
    ...field("Cited", answer?.turn ? `${answer.turn} (${cited})` : cited),
    ...field("Quote", answer?.quote),
    ...field("Reason", answer?.reason),
    ...field("Score", row.score?.toString()),
    ...field("Rescued", row.rescue && `from ${verdictWords(row.rescue.from)} (${row.rescue.reason})`),
    ...(detail && turns.length === 0 ? ["", "Nothing was planted for this case."] : turns),
    ...(turns.some((line) => /^(>|.\*)/.test(line)) ? ["", "> the checker's quote   * the line that settles it"] : []),
  ].join("\n");
}
