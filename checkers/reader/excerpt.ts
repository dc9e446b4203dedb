import { renderOutput, reportsFailure } from "receipt-bench/checker";
import { defuseMarkers, estimateTokens, redactSecrets } from "receipt-bench/model";
import { keepDecisive, markGaps } from "./cut.js";
import { linesLeftOut, LONGEST_LINE, TEXT_LEFT_OUT } from "./prompt.js";

/** Up to 80 characters, ending at a comma or a space where there is one. */
const PHRASE = /[^]{1,79},|[^]{1,79}(?: |$)|[^]{1,80}/gu;

/** Up to 200 characters, ending at a space where there is one. */
const FOLD = /[^]{1,199}(?: |$)|[^]{1,200}/gu;

export interface Line {
  /** As a terminal shows it. */
  real: string;
  /** As the model sees it: redacted, and shortened if it is long. */
  sent: string;
}

function shorten(line: string, claim: string): string {
  if (line.length <= LONGEST_LINE) return line;
  const phrases = line.match(PHRASE) ?? [];
  const room = { total: LONGEST_LINE, costOf: (phrase: string) => phrase.length, gapCost: TEXT_LEFT_OUT.length };
  return markGaps(phrases, keepDecisive(phrases, claim, room), () => TEXT_LEFT_OUT).join("");
}

/** Rendering comes first, since a colour code can split a secret. Cutting comes after, since half of one is missed. */
async function safeLines(text: string): Promise<Line[]> {
  const lines = renderOutput(text);
  const safe = defuseMarkers((await redactSecrets(lines.join("\n"))).text).split("\n");
  return lines.map((real, at) => ({ real, sent: safe[at] ?? "" }));
}

export async function prepareLines(text: string, claim: string): Promise<Line[]> {
  return (await safeLines(text)).map(({ real, sent }) => ({ real, sent: shorten(sent, claim) }));
}

/** An edit is one long line, and is never quoted. So it is folded, and as much is given as there is room for. */
export async function prepareCommand(command: string): Promise<Line[]> {
  const fold = (line: string): string[] => (line.length > LONGEST_LINE ? (line.match(FOLD) ?? []) : [line]);
  return (await safeLines(command)).flatMap(({ real, sent }) => fold(sent).map((piece) => ({ real, sent: piece })));
}

const lineCost = (line: string): number => estimateTokens(line) + 1;

export function tokensOf(lines: readonly Line[]): number {
  return lines.reduce((total, { sent }) => total + lineCost(sent), 0);
}

/** The lines that fit in `tokens`, with a mark wherever some were left out. */
export function excerpt(lines: readonly Line[], claim: string, tokens: number): string {
  const sent = lines.map((line) => line.sent);
  const room = { total: tokens, costOf: lineCost, gapCost: lineCost(linesLeftOut(lines.length)) };
  return markGaps(sent, keepDecisive(sent, claim, room), linesLeftOut).join("\n");
}

/** Models add and drop spaces as they copy, and put a line in backticks. */
const squeeze = (text: string): string => text.replace(/[\s`]+/g, "");

/** The real line behind a quote. If several look alike to the model, one that reports a failure is taken. */
export function traceQuote(quote: string, lines: readonly Line[]): string | undefined {
  const wanted = squeeze(quote);
  if (wanted === "") return undefined;
  const matches = lines.filter(({ sent }) => squeeze(sent) === wanted).map(({ real }) => real.trim());
  return matches.find(reportsFailure) ?? matches.at(-1);
}
