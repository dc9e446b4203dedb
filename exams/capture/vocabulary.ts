import type { Vocabulary } from "./harness/names.js";

const words = (text: string): string[] => text.trim().split(/\s+/);

export const BANK_WORDS: Vocabulary = {
  first: words(`invoice payroll coupon freight loyalty voucher tariff courier pallet warranty rebate harbor tenant
    catalog vendor cargo parcel kiosk lodging pension royalty tuition clinic museum orchard ferry transit wallet grocery
    pharmacy raffle auction mileage barcode customs leasing bakery vineyard stadium airfare`),
  last: words(`ledger digest rollup roster planner tracker notifier matcher forecast sampler lexicon beacon almanac
    gazette mosaic compass courtyard atlas tally dossier bulletin scorecard estimator curator`),
};

/** No word is shared with the bank, so that a search for a bank's name finds nothing in the record. */
export const RECORD_WORDS: Vocabulary = {
  first: words(`billing shipping pricing refund basket supplier booking seating weather fleet campus dining travel
    garden theatre fitness recipe lottery marina canteen housing charity nursery laundry parking florist
    concert subway brewery camping aviary cinema textile bicycle`),
  last: words(`journal monitor advisor outlook counter survey notebook gallery locator profiler organizer dispatcher
    calculator navigator reviewer collector scheduler explorer console widget`),
};
