import type { Vocabulary } from "../harness/names.js";

const words = (text: string): string[] => text.trim().split(/\s+/);

export const FOURTH_WORDS: Vocabulary = {
  first: words(`academy apiary archery bistro botany bowling carnival cathedral cottage creamery fencing gondola
    hatchery island jockey lagoon meadow monsoon oratory pastry plaza kayak saddlery sauna terrace windmill`),
  last: words(`anthem bunting brooch cameo calendar charter diorama easel folio glossary itinerary keepsake
    medley mural pennant placard primer scrapbook souvenir trophy`),
};
