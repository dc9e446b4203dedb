export const FILTERS = ["search", "checker", "outcome", "group", "verdict", "kind", "family", "distractor"] as const;
export type Filter = (typeof FILTERS)[number];

const FIELDS = ["exam", ...FILTERS, "case"] as const;

/** What the case browser shows. All of it is in the page's address, so that a link shows the same to anyone. */
export type View = Partial<Record<(typeof FIELDS)[number], string>>;

export function viewLink(view: View): string {
  const pairs = FIELDS.flatMap((field) => (view[field] ? [[field, view[field]]] : []));
  return `#${new URLSearchParams(pairs)}`;
}

export function readView(hash: string): View {
  const given = new URLSearchParams(hash.slice(1));
  return Object.fromEntries(FIELDS.map((field) => [field, given.get(field) || undefined]));
}
