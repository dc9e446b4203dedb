export { saveResult } from "../publish/save-result.js";
