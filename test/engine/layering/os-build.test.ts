import { expect, test } from "vitest";
import { buildName } from "../../../src/engine/layering/os-build";
import { imageOf } from "../images/support";
import { finalStage, osConfig } from "./support";

const SOURCES = `00-override-worker-generated-crio-default-ulimits 00-worker 01-worker-container-runtime
  01-worker-kubelet 50-worker-auto-sizing-disabled 97-worker-generated-kubelet 98-worker-generated-kubelet
  99-worker-generated-registries 99-worker-ssh`.split(/\s+/);

const pool: any = {
  name: "worker",
  config: { metadata: { name: "rendered-worker-5d015dbf1f98c8e1f60aa3748ba05fd6" } },
  components: SOURCES.map((name) => ({ value: { metadata: { name } } })),
};
const images = { os: imageOf("rhel-coreos"), osExtensions: imageOf("rhel-coreos-extensions") };
const entries = [finalStage("RUN echo '<é>' \t&& true "), finalStage("RUN b", "ARM64")];

// The names are those that NewMachineOSBuild of 4.20 gives.
test.each([
  [{}, "worker-7cf5edc838868fdd11398a28097d66c1"],
  [{ containerFile: [] }, "worker-bbfd451b3387e015110d52a254424fdd"],
  [{ baseImagePullSecret: { name: "pull" }, containerFile: entries }, "worker-04fb511c16114518fd3b9cb53ae436f6"],
])("a build has upstream's name (%#)", (spec, name) => {
  expect(buildName(osConfig(spec), pool, images, "4.20.0")).toBe(name);
});
