/** The words in a text written with spaces between them. */
export function wordSet(text: string): ReadonlySet<string> {
  return new Set(text.trim().split(/\s+/));
}

/** A pattern that matches any of the phrases as whole words. Phrases are patterns too, with commas between them. */
export function anyPhrase(phrases: string): RegExp {
  return new RegExp(`\\b(?:${phrases.trim().split(/,\s+/).join("|")})\\b`);
}

/** Lower-case words, however they were joined: `CartAPI.test_total` gives cart, api, test, total. */
export function splitWords(text: string): string[] {
  const spaced = text.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/g, " ");
  return spaced.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** Words that are too common, in claims or in terminals, to tie a claim to a turn. */
const ORDINARY = wordSet(`
  a about after again against all already also an and any are as at back be been before both but by can did do does
  done down each every everything for from fully had has have here how i if in into is it its just last latest ll me
  more my new no not now of off ok on once one only or other our out over re s so still successful successfully t than
  that the their them then there these they this those through to too up us ve very was we went were what when which
  while with without yes you your
  app application archive branch bucket bug change changes channel code config container correctly cleanly data database db
  directory endpoint error errors existing expected file files folder full issue job local locally main master message
  module origin package prod production project related relevant remote repo repository request script server service
  site src staging suite table unit upstream version whole work working works
`);

export function isOrdinary(word: string): boolean {
  return ORDINARY.has(word);
}
