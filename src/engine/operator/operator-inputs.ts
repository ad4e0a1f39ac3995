import type { Findings } from "../../model/diagnostics/findings";
import type { Cluster } from "../../model/cluster";
import type { Images } from "../../model/images";
import type { Release } from "../../releases/release";

export interface OperatorInputs {
  readonly cluster: Cluster;
  readonly images: Images;
  readonly release: Release;
  readonly releaseImage?: string;
  readonly operatorVersion?: string;
  readonly findings: Findings;
}
