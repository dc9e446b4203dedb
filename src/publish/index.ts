export { bundleResult, type BundleOptions, type PackedBundle } from "./bundle.js";
export { recordErratum, type Erratum } from "./erratum.js";
export { sealPrediction, type LoggedPrediction, type PredictOptions } from "./predict.js";
export { rebuildExam, type RebuildOptions } from "./rebuild.js";
export { rerunResult, type Rerun, type RerunOptions } from "./rerun.js";
export { publishKey, revealExam, type Revealed } from "./reveal.js";
export { scoreRun, type ScoreOptions } from "./score-run.js";
