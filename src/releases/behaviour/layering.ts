import type { Timeline } from "../timeline";

export interface LayeringBehaviour {
  /** The cluster serves MachineOSConfig as `v1`. */
  readonly servesMachineOsConfig: boolean;
  /** Bootstrap boots a pool from its MachineOSConfig's pre-built image, and refuses one that names none. */
  readonly bootsPreBuiltImage: boolean;
  /** A build starts from the rendered config's images, overrides included, and not from the release's. */
  readonly buildsOnRenderedImages: boolean;
  /** Only a change of OS image, kernel, arguments or extensions needs a new image; otherwise any change does. */
  readonly reusesImageForConfigChanges: boolean;
  /** A build swaps the kernel's packages. Otherwise the image keeps the base's kernel. */
  readonly buildsKernel: boolean;
  readonly extensionPackages: Readonly<Record<string, readonly string[]>>;
  /** By kernel type. The first package of each tells whether an image has that kernel. */
  readonly kernelPackages: Readonly<Record<string, readonly string[]>>;
}

const EXTENSIONS = {
  ipsec: ["NetworkManager-libreswan", "libreswan"],
  kerberos: ["krb5-workstation", "libkadm5"],
  "kernel-devel": ["kernel-devel", "kernel-headers"],
  "sandboxed-containers": ["kata-containers"],
  sysstat: ["sysstat"],
  "two-node-ha": ["pacemaker", "pcs", "fence-agents-all"],
  usbguard: ["usbguard"],
  wasm: ["crun-wasm"],
};

/** RHEL 9.8, RHEL 10 and CentOS Stream have no kernel-rt-kvm, though upstream's builds still ask for it. */
export const KERNELS = {
  default: ["kernel", "kernel-core", "kernel-modules", "kernel-modules-core", "kernel-modules-extra"],
  realtime: ["kernel-rt-core", "kernel-rt-modules", "kernel-rt-modules-extra"],
  "64k-pages": ["kernel-64k-core", "kernel-64k-modules", "kernel-64k-modules-core", "kernel-64k-modules-extra"],
};

export const LAYERING: Timeline<LayeringBehaviour> = {
  oldest: {
    servesMachineOsConfig: false,
    bootsPreBuiltImage: false,
    buildsOnRenderedImages: false,
    reusesImageForConfigChanges: false,
    buildsKernel: false,
    extensionPackages: EXTENSIONS,
    kernelPackages: { ...KERNELS, realtime: [...KERNELS.realtime, "kernel-rt-kvm"] },
  },
  changes: [
    { from: "4.19", at: "cfdda14b2", backports: { "4.18": "42bf13fc3" }, set: { servesMachineOsConfig: true } },
    { from: "4.20", at: "a4ec776a8", set: { reusesImageForConfigChanges: true } },
    { from: "4.20", at: "15c229b74", set: { buildsKernel: true } },
    { from: "4.21", at: "5de3906ec", set: { bootsPreBuiltImage: true } },
    { from: "4.22", at: "220665bdd", set: { kernelPackages: KERNELS } },
    { from: "4.22", at: "63da37a41", set: { buildsOnRenderedImages: true } },
    {
      from: "4.23",
      at: "e4adb96b4",
      set: { extensionPackages: { ...EXTENSIONS, ipsec: [...EXTENSIONS.ipsec, "openvswitch3.5-ipsec"] } },
    },
  ],
};
