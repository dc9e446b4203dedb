import type { PageAnswer, PageCase, PageData, PageExam } from "./data.js";

export const DATA: PageData = JSON.parse(document.getElementById("data")?.textContent ?? "");

type Child = Node | string | false | undefined;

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

/** "not_shown" as "not shown". */
export function spaced(code: string): string {
  return code.replaceAll("_", " ");
}

/** An answer's class and sign: a hit, a miss, or a miss that fails the bar by itself. */
export function markOf(
  { verdict, miss }: PageAnswer,
  { group }: PageCase,
  exam: PageExam,
): { name: string; sign: string } {
  if (!miss) return { name: "hit", sign: "✓" };
  return verdict === "shown" && exam.neverShown.includes(group)
    ? { name: "grave", sign: "!" }
    : { name: "miss", sign: "✕" };
}

export function builtWords({ family, kind, distractors }: PageCase): string {
  return [family, spaced(kind), ...(distractors.length > 0 ? [`with ${distractors.map(spaced).join(", ")}`] : [])].join(
    " · ",
  );
}
