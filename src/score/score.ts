export { scoreRun, type ScoreOptions } from "../publish/score-run.js";
