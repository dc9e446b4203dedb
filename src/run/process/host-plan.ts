/** What the host of a module checker is told, as a JSON file on the stage. */
export interface HostPlan {
  bundle: string;
  parts: { name: string; argv?: string[] }[];
  /** Whether one case may get the very turn objects of the last. Only built-ins are known to leave them as they are. */
  sharesTurns: boolean;
  /** The staged copy of each of the checker's own files, by the path that it was read from. */
  places: Record<string, string>;
  /** What `record` reads: a record's folder, each case's own turns, or nothing. */
  record: { path: string } | "window" | "absent";
}
