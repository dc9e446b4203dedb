import { arch, availableParallelism, cpus, totalmem, type } from "node:os";

/** One row of the table of targets. */
export interface Finding {
  measure: string;
  measured: string;
  target: string;
  met: boolean;
}

/** What one part of the benchmark adds to the report. */
export interface Section {
  findings: Finding[];
  details?: string;
}

export const seconds = (value: number): string => `${value.toFixed(value < 10 ? 2 : 1)} s`;
export const megabytes = (bytes: number): string => `${Math.round(bytes / 1e6).toLocaleString("en-US")} MB`;
export const times = (ratio: number): string => `${ratio.toFixed(2)} ×`;

export function table(head: string[], rows: string[][]): string {
  return [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

export function hardware(): string {
  const processor = `${availableParallelism()} cores of ${cpus()[0]?.model.trim() ?? "an unknown processor"}`;
  return `${processor}, ${Math.round(totalmem() / 2 ** 30)} GiB, ${type()} ${arch()}, Node ${process.versions.node}`;
}

export function formatReport(opening: string, parts: Section[]): string {
  const rows = parts
    .flatMap(({ findings }) => findings)
    .map(({ measure, measured, target, met }) => [measure, measured, target, met ? "met" : "**missed**"]);
  const targets = rows.length > 0 ? [table(["Measure", "Measured", "Target", "Result"], rows)] : [];
  return [opening, ...targets, ...parts.flatMap(({ details }) => details ?? [])].join("\n\n");
}
