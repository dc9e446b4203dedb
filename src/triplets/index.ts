export { checkTriplets, type TripletCheck, type TripletFinding } from "./check.js";
export type { TripletLog } from "./logs.js";
export { type MadeTriplets, makeTriplets, type MakeTripletsOptions } from "./make.js";
export { formatTriplets, reportTriplets, type TripletReport } from "./report.js";
export { estimateTriplets, runTriplets, type RunTripletsOptions } from "./run.js";
export {
  sealTripletDesign,
  sealTripletStudy,
  type DesignOptions as TripletDesignOptions,
  type DesignOptions as StudyDesign,
  type TripletPrediction,
} from "./design.js";
export type { TripletSummary } from "./summary.js";
