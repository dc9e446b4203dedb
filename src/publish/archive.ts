export { pack, unpack } from "../io/archive.js";
