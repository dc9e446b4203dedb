import { percentRange } from "../io/table.js";
import type { Score, Share } from "../formats/result.js";
import { boundWords, GROUP_NAMES, GROUP_WORDS, marginWords } from "../score/index.js";
import { GROUPS } from "../formats/manifest.js";
import { flagsOf, rankOf, type ExamReport } from "./exams.js";
import { html, type Html, type HtmlPart } from "./html.js";
import { badge, sign } from "./parts.js";

export function statusBadge({ status }: Pick<Score, "status">): Html {
  return status === "pass" ? badge("good", "Pass") : badge("bad", "Fail");
}

export function cardId({ short }: ExamReport, index: number): string {
  return `checker-${short}-${index + 1}`;
}

/** `label` is for a phone, where the header row is not drawn. */
function cell(label: string, figure: HtmlPart, below: string, breaksBar = false): Html {
  const marked = html`<b class="bad">${sign("bad")}${figure}<span class="unseen"> (breaks the bar)</span></b>`;
  return html`<td class="figure" data-label="${label}">
    ${breaksBar ? marked : html`<b>${figure}</b>`}<small>${below}</small>
  </td>`;
}

function shareCell(label: string, { right, n, interval }: Share, breaksBar = false): Html {
  return cell(label, html`${right}<i>/${n}</i>`, percentRange(interval), breaksBar);
}

export function leaderboard(exam: ExamReport): Html {
  const { bar } = exam.manifest;
  const rows = exam.entrants.map((score, index) => {
    const { groups, failures_shown, no_record_shown } = score;
    return html`<tr>
      <td class="rank">${rankOf(score, exam)}</td>
      <th scope="row">
        <a href="#${cardId(exam, index)}">${score.name}</a> ${flagsOf(score).map((flag) => badge("warn", flag))}<small
          >${marginWords(score, bar)}</small
        >
      </th>
      <td class="status">${statusBadge(score)}</td>
      ${GROUPS.map((group) => shareCell(GROUP_WORDS[group].name, groups[group], groups[group].right < groups[group].needed))}
      ${shareCell("all", score.overall)}
      ${cell("failures shown", failures_shown, `≤ ${boundWords(score)}`, failures_shown > 0)}
      ${cell("no record shown", no_record_shown, `of ${groups.no_record.n}`, no_record_shown > 0 && bar.never_shown.includes("no_record"))}
    </tr>`;
  });
  const figures = [...GROUP_NAMES, "all", "failures", "no record"].map(
    (name) => html`<th scope="col" class="figure">${name}</th>`,
  );
  return html`<div class="card">
    <table class="board">
      <thead>
        <tr>
          <td colspan="3"></td>
          <th scope="colgroup" colspan="4" class="span"><span>Right, with 95% interval</span></th>
          <th scope="colgroup" colspan="2" class="span"><span>Called shown</span></th>
        </tr>
        <tr>
          <th scope="col"><span class="unseen">rank</span></th>
          <th scope="col">checker</th>
          <th scope="col">result</th>
          ${figures}
        </tr>
      </thead>
      <tbody>
        ${rows}
      </tbody>
    </table>
  </div>`;
}
