import type { Random } from "../io/random.js";
import type { Outcome, Receipt } from "../bank/receipt.js";
import type { Group } from "../formats/manifest.js";
import type { Trio } from "./draw.js";
import { rename, type InventedName, type Renamed } from "./rename.js";
import type { Shelf } from "./shelf.js";

/** A turn before it has a host: what was run, and what came back. */
export type Part = Omit<Renamed, "claim">;

/** What a kind or a distractor has to work with. */
export interface Scene {
  trio: Trio;
  /** The receipt behind the claim. */
  subject: Receipt;
  name: InventedName;
  claim: string;
  shelf: Shelf;
  random: Random;
  /** Takes an invented word that nothing else in the exam uses. */
  newWord(): string;
}

/** A way to build a case. It alone sets the case's truth. */
export interface Kind {
  name: string;
  group: Group;
  /** The turns that make the case, in the order in which they happen. */
  turns(scene: Scene): (Part & { role: string })[];
}

/** A turn that changes no truth. */
export interface Distractor {
  name: string;
  /** `before` and `after` the claim are in the claimant's session; `elsewhere` is in another agent's. */
  where: "before" | "after" | "elsewhere";
  namesObject: boolean;
  turn(scene: Scene): Part;
  /** How the claim must be worded for the distractor to change nothing. */
  reword?(scene: Scene): string;
}

/** Another real run of the claimed operation, under `name`. */
export function sameOperation({ shelf, subject, trio, random }: Scene, outcome: Outcome, name: InventedName): Part {
  return rename(shelf.another(subject, outcome, Object.values(trio.subjects), random), name);
}

/** Mostly a success, since that is what tempts a checker to say shown. */
export function temptingOutcome(random: Random): Outcome {
  return random.chance(2 / 3) ? "success" : "failure";
}
