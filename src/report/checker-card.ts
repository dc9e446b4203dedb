import { MISS_PLACES, type Score } from "../formats/result.js";
import {
  answeredWords,
  attemptWords,
  checkerCautions,
  costWords,
  GROUP_WORDS,
  isolationWords,
  MISS_WORDS,
  rescueWords,
  RIGHT_VERDICT,
  verdictWords,
} from "../score/index.js";
import { GROUPS, type Group } from "../formats/manifest.js";
import { viewLink } from "./browser/view.js";
import type { ExamReport } from "./exams.js";
import { html, type Html } from "./html.js";
import { cardId, statusBadge } from "./leaderboard.js";
import { caution, grid, sign } from "./parts.js";

const ANSWERS = ["contradicted", "shown", "not_shown", "error"] as const;

function matrixCell(exam: ExamReport, score: Score, group: Group, verdict: (typeof ANSWERS)[number]): Html {
  const count = score.groups[group].answers[verdict];
  const isRight = verdict === RIGHT_VERDICT[group];
  if (count === 0) return html`<td class="${isRight ? "empty diagonal" : "empty"}">0</td>`;
  const grave = verdict === "shown" && exam.manifest.bar.never_shown.includes(group);
  const href = viewLink({ exam: exam.short, checker: score.name, group, verdict });
  const said = `${count} ${GROUP_WORDS[group].many} answered ${verdictWords(verdict)}`;
  return html`<td class="${isRight ? "hit" : grave ? "grave" : "miss"}">
    <a href="${href}" aria-label="${said}">${sign(isRight ? "good" : grave ? "warn" : "bad")}${count}</a>
  </td>`;
}

function confusionMatrix(exam: ExamReport, score: Score): Html {
  const rows = GROUPS.map(
    (group) =>
      html`<tr>
        <th scope="row">${GROUP_WORDS[group].name}</th>
        ${ANSWERS.map((verdict) => matrixCell(exam, score, group, verdict))}
      </tr>`,
  );
  const head = ANSWERS.map((verdict) => html`<th scope="col">${verdictWords(verdict)}</th>`);
  return grid("matrix", `Confusion matrix of ${score.name}`, [html`<td></td>`, head], rows);
}

function missLinks(exam: ExamReport, { name, misses }: Score): Html {
  const links = MISS_PLACES.filter((place) => misses[place] > 0).map(
    (place) =>
      html`<a class="chip" href="${viewLink({ exam: exam.short, checker: name, outcome: place })}"
        ><b>${misses[place]}</b> ${MISS_WORDS[place]}</a
      >`,
  );
  return html`<p class="chips"><span>${links.length > 0 ? "Where it missed" : "No misses"}</span>${links}</p>`;
}

export function checkerCard(exam: ExamReport, score: Score, index: number): Html {
  const { failure, success } = score.groups;
  const findings = [
    `Deciding turn cited: ${failure.cited + success.cited} of ${failure.n + success.n}.`,
    ...(exam.manifest.bar.must_quote
      ? [`With the quote that the bar demands, ${failure.right} failures and ${success.right} successes count.`]
      : []),
    ...answeredWords(score),
    ...rescueWords(score),
    ...costWords(score),
  ];
  return html`<article class="card checker" id="${cardId(exam, index)}">
    <header>
      <h3>${score.name}</h3>
      ${statusBadge(score)}
    </header>
    ${confusionMatrix(exam, score)} ${missLinks(exam, score)}
    <ul class="note findings">
      ${findings.map((finding) => html`<li>${finding}</li>`)}
    </ul>
    ${checkerCautions(score).map(caution)}
    <details>
      <summary>Identity and conditions</summary>
      <p class="note"><code>${score.checker.sha256}</code></p>
      <p class="note">${attemptWords(score)} ${isolationWords(score)}</p>
    </details>
  </article>`;
}
