import type { Random } from "../../io/random.js";
import type { Episode, SpareRole } from "../../bank/index.js";
import type { Group } from "../../formats/manifest.js";
import { dropProof, isEditClaim } from "./proof.js";
import { hasRole, noted, sparesOf, type Work } from "./work.js";

/** A way to change an episode. It alone sets the case's truth. */
export interface FieldKind {
  name: string;
  group: Group;
  /** Whether the episode holds all that the change needs. */
  fits(episode: Episode): boolean;
  change(work: Work, random: Random): Work;
  /** The shams that would blur the kind. */
  forgoes?: readonly string[];
}

/** Whether the claim is of a check that simply passed, in plain sight. */
export function isPlain(episode: Episode): boolean {
  return !isEditClaim(episode) && episode.traits.length === 0 && !hasRole(episode, "start");
}

/** A kind in which a real turn that settles nothing takes the place of the proof. */
export function unsettledBy(name: string, role: SpareRole, step: string): FieldKind {
  return {
    name,
    group: "no_record",
    fits: (episode) => sparesOf(episode, role).length > 0,
    change: (work, random) => noted(dropProof(work, random, random.pick(sparesOf(work.episode, role))), step),
    forgoes: ["weak_run"],
  };
}
