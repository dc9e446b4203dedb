import { required } from "../io/errors.js";
import { formatValues } from "../io/json.js";
import type { CheckerName } from "../formats/study.js";
import { namedByIdentity, redactScore, sharedStandIns } from "../report/index.js";
import { checkerFolder } from "./folder.js";
import type { OpenStudy } from "./open.js";

/** The same study with no words but our own, and the names that its author gave. Its plans hold no others. */
export function redactStudy(study: OpenStudy): OpenStudy {
  const { stored, results } = study;
  const label = (identity: string): string | undefined => {
    const { given, name } = required(stored.names[identity], "checker's name");
    return given ? name : undefined;
  };
  // One series of stand-ins, so that `kind-1` is the same kind at every seed.
  const standIns = sharedStandIns();
  const scores = namedByIdentity(results.map(({ score, checker }) => redactScore(score, label(checker), standIns)));
  const names = Object.keys(stored.names).map((identity): [string, CheckerName] => {
    const name = scores.find(({ checker }) => checker.sha256 === identity)?.name ?? label(identity) ?? "checker";
    return [identity, { name, given: true, folder: checkerFolder(name, identity) }];
  });
  return {
    ...study,
    renamed: [],
    stored: { ...formatValues("study"), redacted: true, plans: stored.plans, names: Object.fromEntries(names) },
    results: results.map(({ exam, checker, plan, path }, at) => ({
      ...{ exam, checker, plan, path },
      score: required(scores[at], "redacted score"),
    })),
  };
}
