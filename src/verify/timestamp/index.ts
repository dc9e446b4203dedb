export {
  checkTimestamps,
  describeTimestamp,
  type Timestamp,
  type TimestampCheck,
  type TimestampTrust,
} from "./check.js";
export { requestTimestamp, type StampOptions } from "./stamp.js";
