import { stripVTControlCharacters } from "node:util";
import { counted, figure, oneLine, printable } from "../../io/text.js";
import { inspectRecord, placeOf, type RecordSurvey } from "../../import/index.js";
import { defineCommand, wholeNumber } from "../command.js";

const ROWS_SHOWN = 10;
const LINES_SHOWN = 4;
/** The day that the store gives to runs whose logs have no times. */
const UNTIMED_DAY = "2000-01-01";

const moment = (time: string): string => time.slice(0, 19).replace("T", " ");

function ranking(header: string[], rows: [name: string, ...counts: number[]][]): string[] {
  const line = ([name = "", ...counts]: string[]): string =>
    `${counts.map((one) => one.padStart(10)).join("")}  ${name}`;
  const shown = rows.slice(0, ROWS_SHOWN).map(([name, ...counts]) => line([oneLine(name, 200), ...counts.map(figure)]));
  const rest =
    rows.length > ROWS_SHOWN
      ? [line([`and ${figure(rows.length - ROWS_SHOWN)} more`, ...header.slice(1).fill("")])]
      : [];
  return rows.length > 0 ? ["", line(header), ...shown, ...rest] : [];
}

function describeTurn(turn: RecordSurvey["samples"][number]): string[] {
  const lines = turn.output.split("\n").filter((line) => line.trim() !== "");
  const hidden = lines.length - LINES_SHOWN;
  if (hidden > 1) lines.splice(LINES_SHOWN / 2, hidden, `… ${counted(hidden, "line")} …`);
  const facts = [moment(turn.time), turn.tool, turn.exit_code !== undefined && `exit ${turn.exit_code}`, turn.status];
  return [
    "",
    oneLine([turn.agent, ...facts].filter(Boolean).join(" · "), 200),
    ...(turn.source ? [`  from ${oneLine(placeOf(turn.source), 300)}`] : []),
    `  $ ${oneLine(turn.command, 110)}`,
    ...lines.map((line) => `    ${oneLine(stripVTControlCharacters(line.slice(0, 1000)), 110)}`),
  ];
}

function describe(survey: RecordSurvey): string {
  const { first, last, exit_codes: codes } = survey;
  const invented = first?.startsWith(UNTIMED_DAY) ? ` (logs with no times are dated ${UNTIMED_DAY})` : "";
  const unfinished = Object.entries(survey.statuses).map(([status, count]) => `${figure(count)} ${status}`);
  const lines = [
    `${counted(survey.turns, "turn")} and ${counted(survey.messages, "message")} of ${counted(survey.agents, "agent")}`,
    `Dates       ${first && last ? `${moment(first)} to ${moment(last)} UTC${invented}` : "no turns"}`,
    `Exit codes  ${figure(codes.zero)} zero, ${figure(codes.other)} other, ${figure(codes.absent)} absent`,
    `No output   ${counted(survey.without_output, "turn")}`,
    `Unfinished  ${unfinished.join(", ") || "none"}`,
    `Secrets     ${survey.redacted ? "redacted" : "not redacted"}`,
    `sha256      ${survey.sha256}`,
    ...ranking(
      ["agent", "turns", "messages"],
      survey.by_agent.map(({ agent, turns, messages }) => [agent, turns, messages]),
    ),
    ...ranking(
      ["tool", "turns"],
      survey.tools.map(({ tool, turns }) => [tool ?? "(not named)", turns]),
    ),
    ...survey.samples.flatMap(describeTurn),
  ];
  return printable(lines.join("\n"));
}

export default defineCommand({
  usage: "inspect <record>",
  description: "Show a record's agents, dates, tools and sample turns, to see that an import is right.",
  examples: [
    ["inspect record", "Look over the whole record"],
    ["inspect record --agent alice --samples 20", "Read twenty of one agent's turns"],
  ],
  options: (parser) =>
    parser.positional("record", { type: "string", demandOption: true, describe: "The record's folder" }).options({
      agent: { type: "string", describe: "Look at this agent alone" },
      samples: { type: "number", default: 5, coerce: wholeNumber("--samples", 0), describe: "How many turns to show" },
    }),
  async run({ record, agent, samples }, { onProgress }) {
    const survey = await inspectRecord(record, { agent, samples, onProgress });
    return { json: survey, text: describe(survey) };
  },
});
