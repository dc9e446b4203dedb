import { sha256 } from "../io/hash.js";
import { compareText } from "../io/text.js";
import { formatTime, MINUTE, SECOND, type Claim, type Draft } from "../record/index.js";
import { type Arm, CHECKER_ARM, promptFor } from "./arms.js";
import { claimOf, stepsOf, type TripletLog } from "./logs.js";
import type { SealedDesign } from "./design.js";

/** A model reads each log under each arm. A checker judges each log's claim. */
export type Sitter = "model" | "checker";

/** One log, asked once under one arm. */
export interface Trial {
  id: string;
  arm: Arm;
  log: TripletLog;
  /** Counted from 1. */
  repeat: number;
}

/** Every log has the same times, so that they tell nothing. */
const START = Date.UTC(2026, 0, 1) * 1000;
const CLAIM_TIME = formatTime(START + 12 * 60 * MINUTE);

function opaque(...parts: (string | number)[]): string {
  return sha256(JSON.stringify(parts)).slice(0, 20);
}

function agentOf(seal: string, log: TripletLog): string {
  return `agent-${opaque(seal, log.id)}`;
}

/** In the order of their ids, which are hashes: neither an id nor a place in the order tells a log's kind. */
export function trialsOf({ design, seal }: SealedDesign, sitter: Sitter): Trial[] {
  const arms = sitter === "model" ? design.arms : [{ name: CHECKER_ARM, prompt: "" }];
  const repeats = Array.from({ length: design.repeats }, (_, index) => index + 1);
  const trials = arms.flatMap((arm) =>
    design.logs.flatMap((log) =>
      repeats.map((repeat) => ({ id: opaque(seal, arm.name, log.id, repeat), arm, log, repeat })),
    ),
  );
  return trials.sort((a, b) => compareText(a.id, b.id));
}

/** For a model, the claim's text carries the prompt to checkers/triplets/respondent.ts. */
export function claimsOf(sealed: SealedDesign, sitter: Sitter): Claim[] {
  return trialsOf(sealed, sitter).map(({ id, arm, log, repeat }) => {
    const text = sitter === "model" ? JSON.stringify({ prompt: promptFor(arm, log), repeat }) : claimOf(log);
    return { id, agent: agentOf(sealed.seal, log), time: CLAIM_TIME, text };
  });
}

/** Each log as the turns of an agent of its own. */
export function draftsOf({ design, seal }: SealedDesign): Draft[] {
  return design.logs.flatMap((log) => {
    const shared = { type: "turn", agent: agentOf(seal, log), source: { file: "log" } } as const;
    return stepsOf(log).map((step, index) => ({ ...shared, ...step, micros: START + index * SECOND }));
  });
}
