// The built-in features. Their order is that of tabs in a group, and of commands in a menu.

import { install as agent } from "./agent/index.js";
import { install as animation } from "./animation/index.js";
import { install as code } from "./code/index.js";
import { install as console } from "./console/index.js";
import { install as content } from "./content/index.js";
import { install as environment } from "./environment/index.js";
import { install as hierarchy } from "./hierarchy/index.js";
import { install as input } from "./input/index.js";
import { install as inspector } from "./inspector/index.js";
import { install as mixer } from "./mixer/index.js";
import { install as play } from "./play/index.js";
import { install as profiler } from "./profiler/index.js";
import { install as publish } from "./publish/index.js";
import { install as screens } from "./screens/index.js";
import { install as settings } from "./settings/index.js";
import { install as source } from "./source/index.js";
import { install as viewport } from "./viewport/index.js";

export const FEATURES: readonly (() => void)[] = [
  hierarchy,
  viewport,
  code,
  source,
  animation,
  inspector,
  environment,
  content,
  agent,
  console,
  play,
  profiler,
  settings,
  input,
  mixer,
  screens,
  publish,
];
