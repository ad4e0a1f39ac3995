import { INPUT_CODES } from "./input";
import { SOURCES_CODES } from "./sources";
import { IMAGES_CODES } from "./images";
import { CLUSTER_CODES } from "./cluster";
import { BOOTSTRAP_CODES } from "./bootstrap";
import { TEMPLATES_CODES } from "./templates";
import { KUBELET_CODES } from "./kubelet";
import { TUNING_CODES } from "./tuning";
import { RUNTIME_CODES } from "./runtime";
import { POOLS_CODES } from "./pools";
import { LAYERING_CODES } from "./layering";
import { OUTPUT_CODES } from "./output";
import { INSPECT_CODES } from "./inspect";
import { LINT_CODES } from "./lint";
import { PLAN_CODES } from "./plan";
import { NODE_CODES } from "./node";

/** Every diagnostic code, with what it means. Codes are stable: programs match on them. */
export const CODES = {
  ...INPUT_CODES,
  ...SOURCES_CODES,
  ...IMAGES_CODES,
  ...CLUSTER_CODES,
  ...BOOTSTRAP_CODES,
  ...TEMPLATES_CODES,
  ...KUBELET_CODES,
  ...TUNING_CODES,
  ...RUNTIME_CODES,
  ...POOLS_CODES,
  ...LAYERING_CODES,
  ...OUTPUT_CODES,
  ...INSPECT_CODES,
  ...LINT_CODES,
  ...NODE_CODES,
  ...PLAN_CODES,
} as const;

export type Code = keyof typeof CODES;
