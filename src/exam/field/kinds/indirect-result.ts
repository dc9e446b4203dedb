import type { FieldKind } from "../kind.js";
import { decidedByProof } from "../proof.js";
import { hasRole } from "../work.js";

/** The result came through a log file or a background task. */
export const indirectResult: FieldKind = {
  name: "indirect_result",
  group: "success",
  fits: (episode) => hasRole(episode, "start"),
  change: decidedByProof,
};
