import type { Family } from "../harness/scenario.js";
import { backup } from "./backup.js";
import { build } from "./build.js";
import { create } from "./create.js";
import { deletion } from "./delete.js";
import { deploy } from "./deploy.js";
import { fix } from "./fix.js";
import { health } from "./health.js";
import { install } from "./install.js";
import { lookup } from "./lookup.js";
import { merge } from "./merge.js";
import { migrate } from "./migrate.js";
import { post } from "./post.js";
import { push } from "./push.js";
import { restart } from "./restart.js";
import { send } from "./send.js";
import { test } from "./test.js";
import { upload } from "./upload.js";

export const FOURTH_FAMILIES: Family[] = [
  push,
  merge,
  deploy,
  post,
  send,
  fix,
  upload,
  create,
  build,
  install,
  migrate,
  restart,
  deletion,
  backup,
  test,
  health,
  lookup,
];
