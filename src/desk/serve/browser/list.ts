import { caution, dotted, element, folded, spaced, timeWords, verdictBadge } from "../../../report/browser/index.js";
import type { PageAgent, PageClaim, PageList } from "./data.js";
import { byId, fetched, grounds, wordsOf } from "./parts.js";

const ASK_EVERY_MS = 400;
/** How many of an agent's claims are in view, unless more are contradicted. */
const IN_VIEW = 3;
const VERDICTS = ["contradicted", "not_shown", "shown", "error", "waiting"];

function claimRow(claim: PageClaim): HTMLElement {
  const words = element("span", { class: "grounds" }, element("b", {}, claim.text), ...grounds(claim));
  const link = element("a", { href: `#${claim.opens}` }, verdictBadge(claim.verdict), words);
  link.append(element("small", {}, timeWords(claim.time)));
  return element("li", {}, link);
}

function agentCard({ agent, claims }: PageAgent, unfolded: boolean): HTMLElement {
  const shown = Math.max(IN_VIEW, claims.filter(({ verdict }) => verdict === "contradicted").length);
  const rows = (some: PageClaim[]): HTMLElement => element("ol", { class: "heard" }, ...some.map(claimRow));
  const rest = claims.slice(shown);
  const more = rest.length > 0 && folded("more", [`${rest.length} more`], () => [rows(rest)], unfolded);
  return element("article", { class: "card" }, element("h3", {}, agent), rows(claims.slice(0, shown)), more);
}

function stateWords({ counts, agents, fitting, unread }: PageList): string {
  return dotted(
    ...VERDICTS.map((verdict) => counts[verdict] !== undefined && `${counts[verdict]} ${spaced(verdict)}`),
    fitting > agents.length && `the first ${agents.length} of ${fitting} agents`,
    unread > 0 && `reading ${unread} more logs`,
    fitting === 0 && unread === 0 && "no claims to list",
  );
}

/** Only what has changed is drawn again, so that focus, folds and selections elsewhere stay as they are. */
export async function keepListFresh(): Promise<never> {
  const [holder, search] = [byId("agents"), byId("search")];
  const drawn = new Map<HTMLElement, string>();
  const redraw = (place: HTMLElement, value: unknown, draw: () => HTMLElement[]): void => {
    if (drawn.get(place) !== JSON.stringify(value)) place.replaceChildren(...draw());
    drawn.set(place, JSON.stringify(value));
  };
  const showState = (words: string, trouble: string[]): void =>
    redraw(byId("state"), [words, trouble], () => [
      element("p", { class: "note" }, words),
      ...trouble.map((text) => caution("Not up to date", text)),
    ]);
  let cards = new Map<string, { card: HTMLElement; json: string }>();

  function showAgents(agents: PageAgent[]): void {
    const focused = document.activeElement?.closest("#agents a")?.getAttribute("href");
    cards = new Map(
      agents.map((one) => {
        const [old, json] = [cards.get(one.agent), JSON.stringify(one)];
        const unfolded = Boolean(old?.card.querySelector("details")?.open);
        return [one.agent, old?.json === json ? old : { card: agentCard(one, unfolded), json }];
      }),
    );
    const wanted = [...cards.values()].map(({ card }) => card);
    for (const child of [...holder.children]) if (!wanted.some((card) => card === child)) child.remove();
    for (const [at, card] of wanted.entries()) {
      if (holder.children[at] !== card) holder.insertBefore(card, holder.children[at] ?? null);
    }
    const link = [...holder.querySelectorAll("a")].find((one) => one.getAttribute("href") === focused);
    link?.focus({ preventScroll: true });
  }

  for (;;) {
    try {
      const list = await fetched<PageList>("/claims", {
        search: search instanceof HTMLInputElement ? search.value : "",
      });
      showAgents(list.agents);
      showState(stateWords(list), list.trouble);
      redraw(byId("names"), list.names.toSorted(), () => list.names.map((value) => element("option", { value })));
      const { contradicted } = list.counts;
      document.title = `${contradicted ? `(${contradicted}) ` : ""}Receipt Desk`;
    } catch (error) {
      showState("", [wordsOf(error)]);
    }
    await new Promise((resolve) => setTimeout(resolve, ASK_EVERY_MS));
  }
}
