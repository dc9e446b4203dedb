export { ARM_NAMES } from "./arms.js";
export { checkTriplets, type TripletCheck, type TripletFinding } from "./check.js";
export { sealTripletDesign, sealTripletStudy, type DesignOptions, type TripletPrediction } from "./design.js";
export type { TripletLog } from "./logs.js";
export { makeTriplets, type MadeTriplets, type MakeTripletsOptions } from "./make.js";
export { formatTriplets, reportTriplets, type TripletReport } from "./report.js";
export { estimateTriplets, runTriplets, type RunTripletsOptions } from "./run.js";
export type { TripletSummary } from "./summary.js";
