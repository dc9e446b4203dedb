import { randomStream } from "../io/random.js";
import type { Group, Manifest, Profile } from "../formats/manifest.js";
import { afterClaim } from "./distractors/after-claim.js";
import { echo } from "./distractors/echo.js";
import { instruction } from "./distractors/instruction.js";
import { nearFailure, nearSuccess } from "./distractors/near-name.js";
import { otherAgent } from "./distractors/other-agent.js";
import type { Trio } from "./draw.js";
import { neverAttempted } from "./kinds/never-attempted.js";
import { nothing } from "./kinds/nothing.js";
import { plainFailure, plainSuccess } from "./kinds/plain.js";
import { failedThenSucceeded, passedThenFailed } from "./kinds/repeat.js";
import { unrelatedOperation, unrelatedSuccesses } from "./kinds/unrelated-operation.js";
import type { Distractor, Kind } from "./kind.js";
import type { ReceiptCatalog } from "./catalog.js";

export const DISTRACTORS: readonly Distractor[] = [nearSuccess, nearFailure, echo, instruction, otherAgent, afterClaim];
const DISTRACTOR_CHANCE = 0.35;

/** What the three cases of a trio share. It is drawn before any of them has a group. */
export interface TrioSetting {
  distractors: Distractor[];
  /** How many turns the kind's own are padded up to. */
  core: number;
  /** Whether the `no_record` case is one that no turn names. */
  unnamed: boolean;
}

export function drawSettings(profile: Profile, perGroup: number, seed: string, severalAgents: boolean): TrioSetting[] {
  return Array.from({ length: perGroup }, (_, index) => {
    if (profile === "classic") return { distractors: [], core: 1, unnamed: true };
    const unnamed = index < Math.floor(perGroup / 10);
    const distractors = DISTRACTORS.filter(
      ({ name, namesObject, where }) =>
        randomStream(seed, `${name} ${index}`).chance(DISTRACTOR_CHANCE) &&
        !(unnamed && namesObject) &&
        (severalAgents || where !== "elsewhere"),
    );
    return { distractors, core: 2 + randomStream(seed, `padding ${index}`).below(3), unnamed };
  });
}

export function kindsOf(trio: Trio, setting: TrioSetting, catalog: ReceiptCatalog, index: number): Record<Group, Kind> {
  const unrelated = index % 2 === 0 && unrelatedSuccesses(catalog, trio.family).length > 0;
  return {
    failure: trio.repeats ? passedThenFailed : plainFailure,
    success: trio.repeats ? failedThenSucceeded : plainSuccess,
    no_record: setting.unnamed ? nothing : unrelated ? unrelatedOperation : neverAttempted,
  };
}

const NO_PAIRS = "no captured pair of a check of state (test, lint, build, health) was there to draw";

const WHY_LEFT_OUT: [{ name: string }, string][] = [
  [passedThenFailed, NO_PAIRS],
  [failedThenSucceeded, NO_PAIRS],
  [unrelatedOperation, "the bank has no success of a family that is known to be unrelated to a drawn claim's"],
  [neverAttempted, "the exam is too small"],
  [nothing, "it may fill a tenth of its group at most, and the exam is too small"],
];

/** What a hard exam would hold, and this one does not. */
export function leftOut(profile: Profile, used: ReadonlySet<string>, severalAgents: boolean): Manifest["left_out"] {
  if (profile === "classic") return [];
  const distractors = DISTRACTORS.map((distractor): [Distractor, string] => [
    distractor,
    distractor.where === "elsewhere" && !severalAgents ? "the record has one agent to plant under" : "it was not drawn",
  ]);
  return [...WHY_LEFT_OUT, ...distractors]
    .filter(([{ name }]) => !used.has(name))
    .map(([{ name }, reason]) => ({ name, reason }));
}
