export { bundleResult, type BundleOptions } from "./bundle.js";
export type { Bundle } from "../formats/bundle.js";
export { recordErratum, type Erratum as ErratumInput } from "./erratum.js";
export { rebuildExam, type RebuildOptions } from "./rebuild.js";
export { rerunResult, type Rerun, type RerunOptions } from "./rerun.js";
export { revealExam, type Revealed } from "./reveal.js";
export { sealPrediction, type LoggedPrediction, type PredictOptions } from "./predict.js";
export { scoreRun, type ScoreOptions } from "./score-run.js";
