import { countBy } from "../io/collections.js";
import type { Observer } from "../io/progress.js";
import { compareText, oneLine } from "../io/text.js";
import { isBlank, readStandard, type EvidenceStandard } from "./document.js";
import { claimFaults, CLASS_RULES, ownerFaults, quoted, saidState, STANDARD_STATES } from "./rules.js";

export interface StandardFinding {
  id: "M1" | "M2" | "M3" | "M4" | "M5";
  /** Such as `class refunds`. */
  subject: string;
  /** Such as `classes[2]`. */
  place: string;
  problem: string;
}

export interface StandardCheck {
  checks: 5;
  /** At most one for each rule and subject, in the order of their lines. */
  findings: StandardFinding[];
}

export function findingLine({ id, subject, problem }: StandardFinding): string {
  return `${id} ${subject}: ${problem}`;
}

/** Names each entry by its id, and by its place too if that id is blank or repeated. */
function namer(kind: string, list: string, ids: string[]): (index: number) => { subject: string; place: string } {
  const uses = countBy(ids, (id) => id);
  return (index) => {
    const id = ids[index] ?? "";
    const place = `${list}[${index}]`;
    return { subject: oneLine(`${kind} ${id}${uses.get(id) === 1 && !isBlank(id) ? "" : ` (${place})`}`, 300), place };
  };
}

export function findingsIn({ owner, classes, claims }: EvidenceStandard): StandardFinding[] {
  const nameClass = namer(
    "class",
    "classes",
    classes.map(({ class_id }) => class_id),
  );
  const nameClaim = namer(
    "claim",
    "claims",
    claims.map(({ claim_id }) => claim_id),
  );
  const outcomes: StandardFinding[] = [
    { id: "M1", subject: "standard", place: "owner", problem: ownerFaults(owner).join() },
    ...classes.flatMap((workClass, index) =>
      CLASS_RULES.map(([id, rule]) => ({ id, ...nameClass(index), problem: rule(workClass).join(", and ") })),
    ),
    ...claims.flatMap((claim, index): StandardFinding[] => {
      const faults = saidState(claim) === "done" ? claimFaults(claim) : [];
      return faults.length > 0
        ? [{ id: "M5", ...nameClaim(index), problem: `it says done, but ${faults.join(", and ")}` }]
        : [];
    }),
  ];
  return outcomes.filter(({ problem }) => problem !== "").sort((a, b) => compareText(findingLine(a), findingLine(b)));
}

/** What breaks none of the five rules, but may hide a claim from them. */
function warningsFor({ classes, claims }: EvidenceStandard): string[] {
  const classIds = countBy(classes, ({ class_id }) => class_id);
  const repeats = (field: string, uses: Map<string, number>): string[] =>
    [...uses].flatMap(([id, count]) =>
      count > 1 ? [`${field} ${quoted(id)} is used ${count} times; each was checked`] : [],
    );
  return [
    ...(classes.length === 0 ? ["the standard has no classes"] : []),
    ...repeats("class_id", classIds),
    ...repeats(
      "claim_id",
      countBy(claims, ({ claim_id }) => claim_id),
    ),
    ...claims
      .filter(({ class_id }) => !classIds.has(class_id))
      .map(({ claim_id, class_id }) => `claim ${oneLine(claim_id)}: there is no class ${quoted(class_id)}`),
    ...claims
      .filter((claim) => saidState(claim) === undefined)
      .map(
        ({ claim_id, said }) =>
          `claim ${oneLine(claim_id)} says ${quoted(said)}, which is not read as done; the states are ${STANDARD_STATES.map(quoted).join(", ")}`,
      ),
  ];
}

/** Applies M1 to M5 to a file. It reads nothing else, and writes nothing. */
export async function checkStandard(file: string, { onWarning }: Observer = {}): Promise<StandardCheck> {
  const standard = await readStandard(file);
  for (const warning of warningsFor(standard)) onWarning?.(warning);
  return { checks: 5, findings: findingsIn(standard) };
}
