export const LAYERING_CODES = {
  "os-config-invalid": "The API server would refuse this MachineOSConfig.",
  "os-config-pool": "A MachineOSConfig names a pool that does not exist.",
  "os-config-not-served": "The release has no `v1` MachineOSConfig, so the cluster would refuse the manifest.",
  "pre-built-image-missing": "A MachineOSConfig names no pre-built image, which the release's bootstrap requires.",
  "pre-built-image-invalid": "A pre-built image is not a full reference with a SHA-256 digest.",
  "pre-built-image-ignored": "The pool will not boot its pre-built image: the release is too old, or an override wins.",
  "pre-built-image-stale": "The pool's config, base image or Containerfile has changed since `build` made its image.",
  "nothing-to-build": "No MachineOSConfig gives a build context for this pool or architecture.",
  "build-input-invalid": "An image, extension or push spec of the pool cannot be used in a build.",
  "build-architecture": "The architecture does not fit the base image or the kernel.",
  "image-test-failed": "The `--test` command failed in the new image, so nothing was pushed.",
} as const;
