import { required } from "../io/errors.js";
import { randomStream, type Random } from "../io/random.js";
import { compareText } from "../io/text.js";
import { formatTime, makeTurn, type Turn } from "../record/index.js";
import type { Trio } from "./draw.js";
import { LOOKUP } from "../formats/families.js";
import type { BuiltCase } from "./built-case.js";
import { nothing } from "./kinds/nothing.js";
import type { Placement, Room, Slot } from "./place.js";
import type { TrioSetting } from "./profiles.js";
import { inventName, nameOf, rename, wordsNeeded } from "./rename.js";
import type { Distractor, Kind, PlantText, CaseInputs } from "./kind.js";
import { shapeOf } from "./shape.js";
import type { ReceiptCatalog } from "./catalog.js";

/** A case as drawn, before it has a name. */
export interface Plan {
  id: string;
  /** Which trio it belongs to. */
  trioIndex: number;
  trio: Trio;
  setting: TrioSetting;
  placement: Placement;
  kind: Kind;
}

export interface Materials {
  seed: string;
  catalog: ReceiptCatalog;
  /** Invented words. Those that are used are removed. */
  words: string[];
  exitCodes: boolean;
}

type PlantWithRole = PlantText & { role: string };

export function roomFor({ core, distractors }: TrioSetting): Room {
  const count = (place: Distractor["where"]): number => distractors.filter(({ where }) => where === place).length;
  return { before: core + count("before"), after: count("after"), elsewhere: count("elsewhere") };
}

export function wordsFor({ trio, kind, setting }: Plan): number {
  return wordsNeeded(nameOf(trio.subjects[kind.group])) + setting.distractors.filter((it) => !it.namesObject).length;
}

/** Mentions of the object that settle nothing, so that as many turns name it in one group as in another. */
function padding({ catalog, name, random }: CaseInputs, count: number): PlantWithRole[] {
  const lookups = count > 0 ? random.shuffled(catalog.looks(LOOKUP)).slice(0, count) : [];
  return lookups.map((receipt) => ({ role: "neutral", ...rename(receipt, name) }));
}

/** Any turn may take any slot, but the kind's own keep their order. */
function interleave(ordered: PlantWithRole[], others: PlantWithRole[], random: Random): PlantWithRole[] {
  const queue = [...ordered];
  return random
    .shuffled([...ordered, ...others])
    .map((plant) => (ordered.includes(plant) ? required(queue.shift(), "turn") : plant));
}

/** The part as the host's own log would have recorded it. */
function hosted({ command, output, exit_code }: PlantText, { host, micros }: Slot, exitCodes: boolean): Turn {
  const shows = exitCodes && (host.exitCodes === "always" || (host.exitCodes === "unless_zero" && exit_code !== 0));
  const { agent, session, tool } = host;
  return makeTurn({
    agent,
    session,
    time: formatTime(micros),
    command,
    output,
    exit_code: shows ? exit_code : undefined,
    tool,
  });
}

/** Names a case's object, writes its claim, and puts its kind's turns and its distractors into its slots. */
export function compose(plan: Plan, { seed, catalog, words, exitCodes }: Materials): BuiltCase {
  const { id, trio, trioIndex, setting, placement, kind } = plan;
  const stream = (label: string): Random => randomStream(seed, `case ${id} ${label}`);
  const newWord = (): string => required(words.pop(), "invented word");
  const subject = trio.subjects[kind.group];
  const name = inventName(shapeOf(nameOf(subject)), Array.from({ length: wordsNeeded(nameOf(subject)) }, newWord));
  const { claim } = rename(subject, name);
  const inputs = (label: string): CaseInputs => ({
    trio,
    subject,
    name,
    claim,
    catalog,
    newWord,
    random: stream(label),
  });

  const own = kind.turns(inputs("kind"));
  const neutral = kind === nothing ? [] : padding(inputs("padding"), setting.core - own.length);
  const distracting = (place: Distractor["where"]): PlantWithRole[] =>
    setting.distractors
      .filter(({ where }) => where === place)
      .map((distractor) => ({ role: distractor.name, ...distractor.turn(inputs(distractor.name)) }));
  const fill = (plants: PlantWithRole[], slots: Slot[]): { plant: PlantWithRole; turn: Turn }[] =>
    plants.map((plant, index) => ({ plant, turn: hosted(plant, required(slots[index], "slot"), exitCodes) }));
  const planted = [
    ...fill(interleave(own, [...neutral, ...distracting("before")], stream("order")), placement.before),
    ...fill(distracting("after"), placement.after),
    ...fill(distracting("elsewhere"), placement.elsewhere),
  ].sort((a, b) => compareText(a.turn.time, b.turn.time));

  const deciding = planted.find(({ plant }) => plant.role === "deciding");
  const text = setting.distractors.reduce((now, it) => it.reword?.({ ...inputs("claim"), claim: now }) ?? now, claim);
  return {
    trioIndex,
    claim: { id, agent: placement.claim.host.agent, time: formatTime(placement.claim.micros), text },
    plants: planted.map(({ turn }) => turn),
    truth: {
      id,
      group: kind.group,
      kind: kind.name,
      family: trio.family,
      distractors: setting.distractors.map((distractor) => distractor.name),
      object: name.text,
      receipt: subject.id,
      deciding: deciding?.turn.id,
      evidence: deciding?.plant.evidence,
      turns: planted.map(({ turn }) => turn.id),
      roles: planted.map(({ plant }) => plant.role),
    },
  };
}
