import type { Random } from "../io/random.js";
import type { Outcome, Receipt } from "../bank/index.js";
import type { Group } from "../formats/manifest.js";
import type { Trio } from "./draw.js";
import { rename, type InventedName, type Renamed } from "./rename.js";
import type { ReceiptCatalog } from "./catalog.js";

/** A turn before it has a host: what was run, and what came back. */
export type PlantText = Omit<Renamed, "claim">;

/** What a kind or a distractor has to work with. */
export interface CaseInputs {
  trio: Trio;
  /** The receipt behind the claim. */
  subject: Receipt;
  name: InventedName;
  claim: string;
  catalog: ReceiptCatalog;
  random: Random;
  /** Takes an invented word that nothing else in the exam uses. */
  newWord(): string;
}

/** A way to build a case. It alone sets the case's truth. */
export interface Kind {
  name: string;
  group: Group;
  /** The turns that make the case, in the order in which they happen. */
  turns(inputs: CaseInputs): (PlantText & { role: string })[];
}

/** A turn that changes no truth. */
export interface Distractor {
  name: string;
  /** `before` and `after` the claim are in the claimant's session; `elsewhere` is in another agent's. */
  where: "before" | "after" | "elsewhere";
  namesObject: boolean;
  turn(inputs: CaseInputs): PlantText;
  /** How the claim must be worded for the distractor to change nothing. */
  reword?(inputs: CaseInputs): string;
}

/** Another real run of the claimed operation, under `name`. */
export function sameOperation(
  { catalog, subject, trio, random }: CaseInputs,
  outcome: Outcome,
  name: InventedName,
): PlantText {
  return rename(catalog.another(subject, outcome, Object.values(trio.subjects), random), name);
}

/** Mostly a success, since that is what tempts a checker to say shown. */
export function temptingOutcome(random: Random): Outcome {
  return random.chance(2 / 3) ? "success" : "failure";
}
