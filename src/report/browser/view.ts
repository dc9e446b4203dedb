/**
 * What the case browser shows: `exam` names the list where a page has several, `case` the open case, and the rest are
 * filters. All of it is in the page's address, so that a link shows the same to anyone.
 */
export type View = Partial<Record<string, string>>;

export function viewLink(view: View): string {
  const pairs = Object.entries(view).flatMap(([field, value]) => (value ? [[field, value]] : []));
  return `#${new URLSearchParams(pairs)}`;
}

/** A link to a section, such as `#methods`, is an empty view. */
export function readView(hash: string): View {
  return Object.fromEntries([...new URLSearchParams(hash.slice(1))].filter(([, value]) => value !== ""));
}
