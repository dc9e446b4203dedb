import type { Vocabulary } from "../harness/names.js";

const words = (text: string): string[] => text.trim().split(/\s+/);

/** No word is shared with the starter bank or the starter record. */
export const FRESH_WORDS: Vocabulary = {
  first: words(`dental hangar quarry bursary mortgage postage rental salary seminar tourism vaccine visitor wedding
    alumni apparel banquet caravan cruise dairy donor fishery forestry hostel jewelry karaoke landlord lumber plumbing
    poultry regatta sponsor surgery tractor trolley uniform volunteer`),
  last: words(`abacus annex brochure carousel chronicle gauge handbook kanban lantern logbook manifesto omnibus
    pamphlet playlist quiz radar sketch synopsis ticker timeline toolkit wizard`),
};
