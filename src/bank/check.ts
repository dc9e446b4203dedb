import { countBy, groupBy } from "../io/collections.js";
import { BenchError } from "../io/errors.js";
import { redactSecrets } from "../io/secrets.js";
import { counted } from "../io/text.js";
import { isQuoted } from "../terminal/index.js";
import { candidateId } from "./candidate.js";
import { sift } from "./capacity.js";
import type { Episode } from "./episode.js";
import { readEpisodes } from "./episodes/read.js";
import { redactEpisode } from "./episodes/redact.js";
import { describeFill, type Fill } from "./fill.js";
import { findGiveaways } from "./giveaways.js";
import { claimedName, mentionPattern } from "./mentions.js";
import { nameFlaw } from "./names.js";
import { readBank, turnText } from "./read.js";
import type { Receipt } from "./receipt.js";

export interface BankFinding {
  kind: "absent_name" | "generic_name" | "giveaway" | "duplicate" | "secret" | "evidence";
  /** The receipt's or the episode's id. */
  id: string;
  problem: string;
}

export interface BankCheck extends Fill {
  sha256: string;
  public: string | null;
  receipts: number;
  /** How many receipts each labeller made. */
  labelled_by: Record<string, number>;
  /** Receipts that `build` would pass over on a record without exit codes, by reason. */
  set_aside: Record<string, number>;
  findings: BankFinding[];
}

type Flaw = Omit<BankFinding, "id">;

function nameFlaws(receipt: Receipt): Flaw[] {
  if (claimedName(receipt) === undefined) {
    return [{ kind: "absent_name", problem: `"${receipt.objects[0]}" is no whole word of the command or the output` }];
  }
  const held = receipt.objects.filter((name) => mentionPattern([name]).test(turnText(receipt)));
  return held.flatMap((name): Flaw[] => {
    const flaw = nameFlaw(name);
    const why = flaw === "verdict" ? "is a word in which tools give their verdict" : "could name anything";
    return flaw ? [{ kind: "generic_name", problem: `"${name}" ${why}, and renaming replaces it everywhere` }] : [];
  });
}

function evidenceFlaws(receipt: Receipt): Flaw[] {
  if (receipt.evidence === undefined || isQuoted(receipt.evidence, receipt)) return [];
  return [{ kind: "evidence", problem: "its `evidence` is not a whole line of its output" }];
}

function duplicateFlaws(receipt: Receipt, same: Receipt[]): Flaw[] {
  const [first = receipt] = same;
  if (first === receipt) return [];
  const outcome = first.outcome === receipt.outcome ? "" : `, which is labelled ${first.outcome}`;
  return [{ kind: "duplicate", problem: `the same turn as ${first.id}${outcome}` }];
}

async function secretFlaws({ command, output, claim, evidence, oracle, objects }: Receipt): Promise<Flaw[]> {
  const { found } = await redactSecrets([command, output, claim, evidence, oracle, ...objects].join("\n"));
  return found.length > 0 ? [{ kind: "secret", problem: `it holds a secret: ${[...new Set(found)].join(", ")}` }] : [];
}

/** Finds what would spoil an exam made from this bank, and says how large an exam it fills. */
export async function checkBank(pathOrName: string): Promise<BankCheck> {
  const { receipts, ...bank } = await readBank(pathOrName);
  if (receipts.length === 0) throw new BenchError("input", "it holds no receipts", { place: pathOrName });
  const twins = groupBy(receipts, candidateId);
  const giveaways = findGiveaways(receipts);
  const findings: BankFinding[] = [];
  for (const receipt of receipts) {
    const giveaway = giveaways.get(receipt);
    const flaws: Flaw[] = [
      ...(await secretFlaws(receipt)),
      ...nameFlaws(receipt),
      ...(giveaway === undefined ? [] : [{ kind: "giveaway", problem: giveaway } as const]),
      ...duplicateFlaws(receipt, twins.get(candidateId(receipt)) ?? []),
      ...evidenceFlaws(receipt),
    ];
    for (const { kind, problem } of flaws) {
      findings.push({ kind, id: receipt.id, problem: (await redactSecrets(problem)).text });
    }
  }
  return {
    ...bank,
    receipts: receipts.length,
    labelled_by: Object.fromEntries(countBy(receipts, ({ labelled_by }) => labelled_by ?? "unstated")),
    ...describeFill(receipts),
    set_aside: Object.fromEntries(sift(receipts, { exitCodes: false }).setAside),
    findings,
  };
}

/** Reading an episode checks its roles and its claim, so only secrets are left to find. */
export async function checkEpisodes(
  pathOrName: string,
): Promise<Pick<BankCheck, "sha256" | "public" | "labelled_by" | "findings"> & { episodes: Episode[] }> {
  const bank = await readEpisodes(pathOrName);
  const findings: BankFinding[] = [];
  for (const episode of bank.episodes) {
    const { secrets } = await redactEpisode(episode);
    if (secrets > 0)
      findings.push({ kind: "secret", id: episode.id, problem: `it holds ${counted(secrets, "secret")}` });
  }
  const labelled_by = Object.fromEntries(countBy(bank.episodes, (episode) => episode.labelled_by ?? "unstated"));
  return { ...bank, labelled_by, findings };
}
