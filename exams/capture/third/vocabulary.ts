import type { Vocabulary } from "../harness/names.js";

const words = (text: string): string[] => text.trim().split(/\s+/);

export const THIRD_WORDS: Vocabulary = {
  first: words(`aquarium brewery canteen chapel cinema cycling embassy foundry glacier granary hospice laundry marina
    museum nursery pergola pottery railway sawmill stadium tannery theatre tramway vineyard wharf zoology`),
  last: words(`almanac bazaar booklet compass dossier emblem fanfare gazetteer jigsaw kiosk leaflet mosaic
    notepad palette postcard raffle sundial tapestry trellis yearbook`),
};
