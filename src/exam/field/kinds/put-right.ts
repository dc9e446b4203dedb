import { isPlain, type FieldKind } from "../kind.js";
import { decidedByProof } from "../proof.js";
import { hasRole } from "../work.js";

/** The check failed, and passed once the agent had put it right. */
export const putRight: FieldKind = {
  name: "put_right",
  group: "success",
  fits: (episode) => isPlain(episode) && hasRole(episode, "failed"),
  change: decidedByProof,
};
