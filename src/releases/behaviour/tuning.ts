// The Node Tuning Operator. It has a history of its own, so its rows go by its own commits, and it is not in TIMELINES.
import type { ImageStream } from "../../model/images";
import { COMMIT_ANNOTATION } from "../image-roles";
import type { Release } from "../release";

export const TUNING_TAG = "cluster-node-tuning-operator";

export interface TuningBehaviour {
  /** The minor version of the Kubernetes that it vendors, which is not always the Machine Config Operator's. */
  readonly kubernetesMinor: number;
  /** What the template of CRI-O's settings is given, besides the CPU lists. */
  readonly runtimeVariables: readonly RuntimeVariable[];
  /** When receive packet steering is set up: by the real-time hint, or for these values of its annotation. */
  readonly rps: { readonly byHint: boolean; readonly on: readonly string[]; readonly off: readonly string[] };
  /** A mask of more than 256 CPUs is split into words from the right, and not cut short. */
  readonly padsWideMasks: boolean;
  /** The sizes of huge pages that the webhook takes, by architecture and then by the kernel's page size. */
  readonly hugePageSizes: Readonly<Record<string, Readonly<Record<string, readonly string[]>>>>;
  /** The webhook looks at the nodes, and takes only their architecture's sizes. */
  readonly checksArchitecture: boolean;
  /** Pages on one NUMA node may have a size other than 2M and 1G. */
  readonly allocatesAnySize: boolean;
  readonly needsDefaultPageSize: boolean;
  readonly hasKernelPageSize: boolean;
  readonly hasDraAnnotation: boolean;
  readonly configuresStalld: boolean;
  /** `cpu.ovsDpdk` exists, and the kubelet's reserved CPUs are always written in the shortest form. */
  readonly hasOvsDpdk: boolean;
}

export type RuntimeVariable = "RuntimePath" | "RuntimeRoot" | "ExecCPUAffinity" | "MinInjectedGOMAXPROCS";

const X86 = { "4k": ["2M", "1G"] };
const SIZES_BY_KERNEL_PAGE = { amd64: X86, arm64: { "4k": ["64k", "2M", "32M", "1G"], "64k": ["2M", "512M", "16G"] } };

const OLDEST: TuningBehaviour = {
  kubernetesMinor: 29,
  runtimeVariables: ["RuntimePath", "RuntimeRoot"],
  rps: { byHint: true, on: ["true"], off: [] },
  padsWideMasks: false,
  hugePageSizes: { amd64: X86 },
  checksArchitecture: false,
  allocatesAnySize: false,
  needsDefaultPageSize: false,
  hasKernelPageSize: false,
  hasDraAnnotation: false,
  configuresStalld: false,
  hasOvsDpdk: false,
};

/** A run of first-parent commits of a release branch that behave alike, and how they differ from the run above. */
type Run = readonly [minors: string, set: Partial<TuningBehaviour>, commits: string];

// prettier-ignore
const RUNS: readonly Run[] = [
  ["4.16", {}, "b3b634d12 2bd8891ea 23f05518d 9a6f6b14a"],
  ["4.16", { padsWideMasks: true },
    `492119f74 57a714574 329937c1a 884858ee4 eb246e004 477d0b915 428c2c017 e739b63c1 dcfd3943d f5a3cf36f 3d784aad4
     5f37137a3 9a4bb76d1 361c5ced4 b2b850751 00135b027 698aa3b70 f8b086a34 eacd6ee98 b3752a626 26411b228`],

  ["4.17", { padsWideMasks: false }, "6d625b5a8 74cd69c4d 02e5bc5f9"],
  ["4.17", { padsWideMasks: true },
    `8da7d69a2 a4e7efa04 c77c55776 d7086bb43 ceadfa827 d2e1407af 4963e7bef 8d5d50ef6 86d8984ed 1a152e667 222249d39
     84de96bcf aa2b326f4 271091eff 8d672535b 3b09626f1 f93693491 6ffc3375c 066848a65 60648dc4c b6712f369 65585d998
     ea6abc302 fe37d7cf9`],

  ["4.18", { kubernetesMinor: 31, checksArchitecture: true, hugePageSizes: { amd64: X86, arm64: { "4k": ["2M", "32M", "512M"] } } },
    "c3bec00c7 302a30979"],
  ["4.18", { runtimeVariables: [] },
    `29c97020c 0593ea3fd 49ab6f741 5ff05d941 e2e8ce368 94ed18d17 cb57a4df7 1dfad671f 90fc6ab88 d74182909 b707be66f
     f9b9379cd 2f872e432`],
  ["4.18", { allocatesAnySize: true }, "f66b81b5b c004ea7ea"],
  ["4.18", { hasKernelPageSize: true, hugePageSizes: { amd64: X86, arm64: { "4k": ["2M", "32M", "512M"], "64k": ["2M", "32M", "512M"] } } },
    "de9731142 bf48fc26a"],
  ["4.18", { hugePageSizes: SIZES_BY_KERNEL_PAGE },
    "95723604f 59320245b d261a6a06 a56352c7b eb5caaf6e b09dc6623 700994b46 06b60fc33 cb375d177"],

  ["4.19", { kubernetesMinor: 32, rps: { byHint: true, on: ["true"], off: ["false"] } },
    `7172669c9 f41693ca6 54b097f8e 174ae0846 5a04656fa 61b6637d8 3671b8d32 ec11c34d0 d8f7a160d f1ff5dac2 1928af1d0
     bf23cbf12 1cc33c9af 2a0436fcd f7ed3c802`],

  ["4.20", { kubernetesMinor: 33, rps: { byHint: false, on: ["true", "enable"], off: [] } },
    `11ba9ffeb b892ffd50 29c7e139e 4463f9b9e b59311534 2bcf9f030 56b12e277 2ed182ba5 2cb1db0b0 ae91d95f9 94ec0c362
     f67aa1241 601b61fe2 b1f1c24b2 c2696e5b4 b1a1c39e5 73801cc28 e8b6b8273 94d9ffd3e 6401d7f3b e09eb8eaa`],

  ["4.21", { kubernetesMinor: 34, needsDefaultPageSize: true },
    "0057ba628 2f8cd79b9 0e275839e 273d20bbc 0cc08376c 39509ca11"],
  ["4.21", { runtimeVariables: ["ExecCPUAffinity"] },
    "9782f0fb3 a6f7d8ab2 d78172d1f 898663be1 91c812dca 0d44a4ba9 655a7daa4"],

  ["4.22", { kubernetesMinor: 35, hasDraAnnotation: true }, "3d98f7ee7 74d2449d1 2b4dd01ca"],
  ["4.22", { configuresStalld: true }, "89a680237 ce1abff13 6344d3c43 f81a992ea 9553086d2"],
  ["4.22", { runtimeVariables: ["ExecCPUAffinity", "MinInjectedGOMAXPROCS"] },
    "1b0cc30b1 c3b66c7d6 7ee68aef3 169b48391 7c69f8b7e 7ac18f4f1 3915a1ed5 5312927f4 a1491e0d6 3c4666584"],

  ["4.23 5.0", { hasOvsDpdk: true }, "262afdc91 4870b003a ee2372d9a 258062a23"],
];

export interface TuningRelease {
  /** What the operator may do, newest first: one behaviour for a known commit, or else each one of the branch. */
  readonly candidates: readonly [TuningBehaviour, ...TuningBehaviour[]];
  /** Set where the operator may be none of them. */
  readonly unknown?: string;
}

/** Which Node Tuning Operator a release has. */
export function findTuning({ minor }: Pick<Release, "minor">, stream?: Pick<ImageStream, "tags">): TuningRelease {
  const commit = stream?.tags.get(TUNING_TAG)?.annotations[COMMIT_ANNOTATION] ?? "";
  const branch: TuningBehaviour[] = [];
  let behaviour = OLDEST;
  for (const [minors, set, commits] of RUNS) {
    behaviour = { ...behaviour, ...set };
    if (!minors.split(" ").includes(minor)) continue;
    if (commits.split(/\s+/).some((short) => commit.startsWith(short))) return { candidates: [behaviour] };
    branch.unshift(behaviour);
  }
  const [newest, ...older] = branch;
  if (!newest) return { candidates: [behaviour], unknown: `of ${minor}` };
  return commit ? { candidates: [newest], unknown: `at commit ${commit}` } : { candidates: [newest, ...older] };
}
