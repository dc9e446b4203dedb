export type Child = Node | string | false | undefined;

/** The JSON that `renderPage` was given as `data`. */
export function pageData<Data>(): Data {
  return JSON.parse(document.getElementById("data")?.textContent ?? "");
}

/** Makes an element. Strings become text nodes: nothing on this page is ever parsed as HTML. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  for (const child of children) if (child) made.append(child);
  return made;
}

export function button(label: string, onClick: () => void): HTMLButtonElement {
  const made = element("button", { type: "button" }, label);
  made.addEventListener("click", onClick);
  return made;
}

/** A `details` element whose content is made when it is first opened. */
export function folded(style: string, heading: Child[], content: () => Child[], open = false): HTMLDetailsElement {
  const made = element("details", { class: style }, element("summary", {}, ...heading));
  const fill = (): void => {
    if (made.childElementCount > 1) return;
    for (const child of content()) if (child) made.append(child);
  };
  made.addEventListener("toggle", fill);
  made.open = open;
  if (open) fill();
  return made;
}

/** "not_shown" as "not shown". */
export function spaced(code: string): string {
  return code.replaceAll("_", " ");
}

/** The facts that are there, with a dot between them. */
export function dotted(...facts: (string | false | undefined)[]): string {
  return facts.filter(Boolean).join(" · ");
}

export function badge(style: string, sign: string, text: string): HTMLElement {
  const mark = element("span", { class: "sign", "aria-hidden": "true" }, sign);
  return element("span", { class: `badge ${style}` }, mark, text);
}

const VERDICT_MARKS: Record<string, [style: string, sign: string]> = {
  shown: ["good", "✓"],
  contradicted: ["bad", "✕"],
  error: ["warn", "!"],
};

export function verdictBadge(verdict: string): HTMLElement {
  const [style, sign] = VERDICT_MARKS[verdict] ?? ["plain", "–"];
  return badge(style, sign, spaced(verdict));
}

export function caution(label: string, text: string): HTMLElement {
  return element("p", { class: "caution" }, element("b", {}, label), element("span", {}, text));
}

/** Whether a key press is a shortcut of the page's, and neither typing nor one of the browser's own. */
export function isShortcut({ target, altKey, ctrlKey, metaKey }: KeyboardEvent): boolean {
  return !altKey && !ctrlKey && !metaKey && !(target instanceof Element && target.matches("input, select, textarea"));
}
