import type { Episode } from "../bank/index.js";
import { FIELD_KINDS, fieldCapacity } from "../exam/index.js";
import { counted, figure } from "../io/text.js";
import { terminalTable } from "../report/index.js";

/** What `--json` says of a bank's episodes. */
export interface EpisodeFill {
  episodes: number;
  unclear: number;
  per_group: number;
  /** How many of the settled episodes allow each kind. */
  kinds: Record<string, number>;
}

export function fillOf(episodes: readonly Episode[]): EpisodeFill {
  const settled = episodes.filter(({ outcome }) => outcome === "success");
  const { perGroup, kinds } = fieldCapacity(settled);
  return { episodes: episodes.length, unclear: episodes.length - settled.length, per_group: perGroup, kinds };
}

export function describeEpisodes({ kinds, per_group, unclear }: EpisodeFill): string[] {
  const rows = FIELD_KINDS.map(({ name, group }) => [group, name, figure(kinds[name] ?? 0)]);
  return [
    "",
    terminalTable({ title: "Kinds", header: ["Group", "Kind", "Episodes that allow it"], rows, labels: 2 }),
    "",
    `It fills ${counted(per_group, "case")} a group of a field exam.`,
    ...(unclear > 0
      ? [`Not counted: ${counted(unclear, "unclear episode")}, which \`label\` can settle by a model or a person.`]
      : []),
  ];
}
