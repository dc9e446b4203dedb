export { runDemo, type Demo, type DemoOptions } from "./demo.js";
