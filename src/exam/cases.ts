import { sum } from "../io/collections.js";
import { required } from "../io/errors.js";
import { sha256 } from "../io/hash.js";
import type { Observer } from "../io/progress.js";
import { randomStream } from "../io/random.js";
import { compareText } from "../io/text.js";
import { readBank, readShippedBank, receiptIsIn, sift, turnText, type Receipt } from "../bank/index.js";
import { GROUPS, type Manifest } from "../formats/manifest.js";
import type { BuiltCase } from "./built-case.js";
import { compose, roomFor, wordsFor, type Materials, type Plan } from "./compose.js";
import { drawTrios } from "./draw.js";
import { checkForLeaks } from "./leak/check.js";
import { Placer, type Placement } from "./place.js";
import { drawSettings, kindsOf, leftOut, type TrioSetting } from "./profiles.js";
import { describeBank, type Assembly, type Recipe } from "./recipe.js";
import { ReceiptCatalog } from "./catalog.js";
import { keepPlantable } from "./plantable.js";
import { inventWords } from "./words.js";

/** A recipe with the receipts that it may draw on. */
export interface ReceiptRecipe extends Recipe {
  bank: string;
  receipts: readonly Receipt[];
}

export interface Drawn extends Pick<Materials, "catalog" | "exitCodes"> {
  plans: Plan[];
  leftOut: Manifest["left_out"];
  /** All the text that can end up in a plant. */
  texts: string[];
}

/** Three placements for each setting. */
async function placeAll(placer: Placer, settings: TrioSetting[], { seed, onProgress }: Recipe): Promise<Placement[][]> {
  const placements: Placement[][] = [];
  for (const [index, setting] of settings.entries()) {
    const three: Placement[] = [];
    for (const seat of GROUPS.keys()) {
      three.push(await placer.place(roomFor(setting), randomStream(seed, `place ${index} ${seat}`)));
    }
    placements.push(three);
    onProgress?.({ stage: "Placing", done: (index + 1) * 3, total: settings.length * 3, unit: "cases" });
  }
  return placements;
}

function warnOfFinerTimes(placements: Placement[], { onWarning }: Observer): void {
  const isFiner = ({ before, after, elsewhere }: Placement): boolean =>
    [...before, ...after, ...elsewhere].some(({ onTheClock }) => !onTheClock);
  const finer = placements.filter(isFiner).length;
  if (finer === 0) return;
  onWarning?.(
    `The record's turns lie too close together: in ${finer} of ${placements.length} cases, plants get finer times ` +
      "than its clock gives, and a checker can tell them from real turns. Import a longer record, or lower --per-group.",
  );
}

/** Draws distractors, hosts, slots and claim times first, then receipts, and last of all deals out the groups. */
export async function drawCases(recipe: ReceiptRecipe): Promise<Drawn> {
  const { record, receipts, seed, perGroup, profile } = recipe;
  const placer = new Placer(record);
  const settings = drawSettings(profile, perGroup, seed, placer.severalAgents);
  const placements = await placeAll(placer, settings, recipe);
  warnOfFinerTimes(placements.flat(), recipe);

  const hosts = placements.flat().flatMap(({ claim, elsewhere }) => [claim, ...elsewhere].map(({ host }) => host));
  const plantable = keepPlantable(receipts, { ...recipe, hosts });
  const starter = profile === "hard" ? await readShippedBank("starter") : [];
  const lent = sift(starter.filter(({ outcome }) => outcome === "unclear")).usable;
  const catalog = new ReceiptCatalog(plantable.receipts, lent);
  const trios = drawTrios(catalog, { seed, perGroup, families: plantable.families, repeats: profile === "hard" });

  const plans = trios.flatMap((trio, trioIndex) => {
    const setting = required(settings[trioIndex], "setting");
    const kinds = kindsOf(trio, setting, catalog, trioIndex);
    return randomStream(seed, `groups ${trioIndex}`)
      .shuffled(GROUPS)
      .map((group, seat) => ({
        id: sha256(JSON.stringify([seed, "id", trioIndex, seat])).slice(0, 12),
        placement: required(placements[trioIndex]?.[seat], "placement"),
        kind: kinds[group],
        trio,
        trioIndex,
        setting,
      }));
  });
  const used = new Set(plans.flatMap(({ kind, setting }) => [kind, ...setting.distractors].map(({ name }) => name)));
  return {
    plans: plans.sort((a, b) => compareText(a.id, b.id)),
    leftOut: leftOut(profile, used, placer.severalAgents),
    texts: [...receipts, ...lent].flatMap((receipt) => [turnText(receipt), receipt.claim, ...receipt.objects]),
    catalog,
    exitCodes: plantable.exitCodes,
  };
}

/** Invents a name for each case's object, and rewrites its receipts and its claim under that name. */
export async function renameCases({ plans, texts, catalog, exitCodes }: Drawn, recipe: Recipe): Promise<BuiltCase[]> {
  const { record, seed } = recipe;
  const words = await inventWords(sum(plans.map(wordsFor)), seed, { record, texts }, recipe);
  return plans.map((plan) => compose(plan, { seed, catalog, words, exitCodes }));
}

/** Leaves out the receipts that decided a case of an excluded exam, and those outside the split. */
function allowed(receipts: readonly Receipt[], { excluded, split, onWarning }: Recipe): Receipt[] {
  const spent = new Set(excluded.filter(({ deciding }) => deciding !== undefined).map(({ receipt }) => receipt));
  // A turn that only looks at an object decides nothing, so every exam may have it.
  const kept = receipts.filter(
    (receipt) => receipt.outcome === "unclear" || (!spent.has(receipt.id) && (!split || receiptIsIn(receipt, split))),
  );
  if (split?.by === "run" && receipts.every(({ run }) => run === undefined)) {
    onWarning?.("The bank names no runs, so it was split by receipt, with each pair kept together.");
  }
  return kept;
}

/** A classic or hard exam's cases: draw, rename, and check for leaks. */
export async function assembleFromReceipts(recipe: Recipe & { bank: string }): Promise<Assembly> {
  const bank = await readBank(recipe.bank);
  const drawn = await drawCases({ ...recipe, receipts: allowed(bank.receipts, recipe) });
  const cases = await renameCases(drawn, recipe);
  const settled = bank.receipts.filter(({ outcome }) => outcome !== "unclear");
  return { cases, leaks: checkForLeaks(cases, recipe.seed), bank: describeBank(bank, settled), leftOut: drawn.leftOut };
}
