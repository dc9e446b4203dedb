/** Text as it is searched: without letter case, quotation marks or emphasis, which copying adds and drops. */
export function searchable(text: string): string {
  return text
    .toLowerCase()
    .replace(/["'`*“”‘’«»]/g, "")
    .replace(/\s+/g, " ");
}

/** A test of `searchable` text. Words may stand anywhere, but a quotation or a `$ command` must stand whole. */
export function searchFor(query: string): (text: string) => boolean {
  const wanted = searchable(query).trim().replace(/…$/, "");
  const isWhole = /^\s*(?:["“].*["”]\s*$|\$ )/s.test(query);
  const parts = isWhole ? [wanted] : wanted.split(" ");
  return (text) => parts.every((part) => text.includes(part));
}
