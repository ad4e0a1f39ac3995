// The diagnostic codes, by the stage that raises them.
import { once } from "../../formats/memo";

const INPUT_CODES = {
  "file-unreadable": "A file or folder is missing, or cannot be read.",
  "limit-exceeded": "An input is past one of the stated limits.",
  "not-text": "A file is not UTF-8 or UTF-16 text.",
  "file-encoding": "A file was read, but an install would not read it as it is saved.",
  syntax: "A file is not valid YAML or JSON.",
  "tab-indentation": "A line of YAML is indented with a tab.",
  "duplicate-key": "A mapping has one key twice. The last one wins.",
  "document-count": "A file that must hold one document holds none, or several.",
  "not-a-manifest": "A document has no `apiVersion` or no `kind`.",
  "wrong-kind": "A file holds another kind of object than its flag takes.",
  "wrong-type": "A value has the wrong type, such as a number where text belongs.",
  "invalid-value": "A value is not one that the field takes.",
  "missing-field": "A required field is absent.",
  "unknown-key": "A key is not known, and has no effect.",
  "manifest-skipped": "A file or object among the manifests is not read at install time.",
  "manifest-replaced": "Two manifest files have one name, so the later replaces the earlier.",
  "flag-missing": "A required flag is absent.",
  "flag-invalid": "A flag's value cannot be used, alone or with the other flags.",
  "secret-annotation":
    "The annotation `mco-render/secret` is misspelt, misplaced or names nothing, so it hides nothing.",
} as const;

const SOURCES_CODES = {
  butane: "Butane refuses a config, or warns of something in it.",
  "butane-stale": "The YAML beside a Butane config is not what Butane makes of it now.",
  kustomize: "Kustomize cannot build a kustomization.",
  "kustomize-not-built": "A kustomization needs the network or a plugin, so it is not built.",
  "kustomize-patch": "A Kustomize patch was given without its kustomization.",
  "kustomize-unlisted": "A file beside a kustomization has node configuration, but the kustomization does not list it.",
  "checked-apart": "Subfolders repeat an object, so `lint` takes each for a cluster of its own.",
  unchecked:
    "An object may reach nodes, but is partial, has an unfilled variable, or is made by a program that is not run.",
} as const;

const IMAGES_CODES = {
  "release-missing": "Nothing names the release: no ImageStream, release folder or per-image flag.",
  "not-an-image-stream": "The file is neither a release's ImageStream nor the output of `oc adm release info -o json`.",
  "release-not-matched": "The release is older or newer than those whose behaviour is matched.",
  "release-version-unclear": "The release's name is no plain version, so its behaviour was picked from other signs.",
  "release-folder-invalid": "The folder was not written by `extract`, is damaged, or has a newer format.",
  "image-flags-deprecated": "The old per-image flags were used in place of `--image-references`.",
  "image-missing": "The release lacks an image that this cluster runs.",
  "image-placeholder": "An image is still the placeholder that `oc adm release new` should have replaced.",
  "os-image-config-invalid": "The file is not a complete `machine-config-osimageurl` ConfigMap.",
  "os-image-config-version": "The `machine-config-osimageurl` ConfigMap belongs to another release.",
  "os-image-config-differs": "The `machine-config-osimageurl` ConfigMap and the ImageStream name different OS images.",
  "os-image-override-ignored": "A MachineConfig sets `osImageURL` in a release that ignores it.",
  "os-stream-unknown": "A pool or the OSImageStream names a stream that the release does not have.",
  "os-stream-ignored": "A pool or an OSImageStream names an OS stream, and the cluster does not read it.",
  "runc-unavailable": "A pool's container runtime is runc, which RHEL 10 does not have.",
  "crio-drop-in-unreadable": "The operator reads CRI-O's drop-ins to learn a pool's runtime, and cannot read this one.",
  "feature-set-not-in-release": "The release has no list of gates for the cluster's feature set.",
  "program-missing": "A program that the command runs is not on the PATH.",
  "program-failed": "A program that the command ran reported a failure.",
  interrupted: "The command was stopped by a signal, and left nothing behind.",
  "image-reference-invalid": "The text is not a reference to an image in a registry.",
  "not-a-release-image": "The image lacks something that every release has.",
  "mirror-set-invalid": "The file holds no mirror set for digests.",
  "extract-destination":
    "`extract` cannot write to the folder, or it holds something other than an earlier release folder.",
  "operator-version-unknown": "The operator's binary does not state its version, and none was given.",
  "os-labels-unavailable": "The labels of an OS image could not be read, so its stream will be assumed.",
} as const;

const CLUSTER_CODES = {
  "flag-unused": "A flag has no effect with the other inputs.",
  "installer-file-missing": "The installer has run, but one of the files that it writes is not among the inputs.",
  "certificate-invalid": "A CA file or trust bundle holds no certificate, or a damaged one.",
  "certificate-layout": "A CA file has something besides its certificates, or lacks the final newline.",
  "certificate-not-ca": "A trust bundle holds a certificate that is not a CA's.",
  "private-key": "A private key is given where only a certificate or a public key belongs.",
  "pull-secret-invalid": "The pull secret's file is neither a Docker config nor a Secret that holds one.",
  "pull-secret-placeholder": "The pull secret is missing, or holds no credentials.",
  "ssh-key-missing": "The install-config has no SSH key.",
  "ssh-key-newline": "The install-config ends inside `sshKey` without a newline, which changes the key's text.",
  "ssh-key-invalid": "An SSH key is a placeholder, is damaged, or is of a type that FIPS mode forbids.",
  "cluster-name-invalid": "The cluster's name or base domain is not one that the installer takes.",
  "platform-invalid":
    "The install-config names no platform or several, or the installer refuses the platform's settings.",
  "hosts-missing": "A bare-metal install-config lists fewer hosts than it has replicas.",
  "setting-unsupported": "A setting is not available on this platform, in this release or with the other settings.",
  "setting-deprecated": "The install-config uses a key that has a successor.",
  "network-invalid": "A network or its `hostPrefix` is malformed, or of the wrong size.",
  "network-overlap": "Two networks share addresses.",
  "network-family": "The networks' address families do not fit each other or the platform.",
  "network-type-dropped": "The installer no longer installs this network plugin.",
  "vip-invalid": "An API or ingress VIP is missing, malformed, or does not fit the networks.",
  "proxy-invalid": "A proxy URL or a `noProxy` entry is not one that the installer takes.",
  "proxy-breaks-script": "A proxy URL holds a character that breaks a shell script on the nodes.",
  "cluster-config-conflict":
    "A manifest gives the cluster another proxy, network, platform or secret than the bootstrap host uses.",
  "mirror-source-invalid":
    "An entry of `imageDigestSources` or `imageContentSources` is not one that the installer takes.",
  "machine-pool-invalid": "The control plane, arbiter and compute pools do not make a cluster that can be installed.",
  "feature-set-invalid":
    "`featureSet` and `featureGates` are malformed, lack a gate that a setting needs, or disagree with a manifest.",
  "capability-invalid": "A capability is unknown, or a required one is off.",
  "cloud-config-invalid": "The platform needs a cloud config that is absent, or that an install would refuse.",
  "not-known-offline": "An install gets a value from the cloud, from DNS or from a step that cannot run here.",
  "pointer-invalid": "A `--pointer-ignition` names no pool of the cluster, or no Ignition 3 config.",
  "pointer-edit": "An edit to a pointer config is one that the installer or the managed Secret would drop.",
} as const;

const BOOTSTRAP_CODES = {
  "api-server-url": "The Infrastructure's internal API URL does not give the host and port that nodes need.",
  "cluster-config-character": "The cluster's configuration holds a control character that the operator cannot write.",
  "cluster-config-type": "A field of the Infrastructure, DNS or Network has a value that the release cannot decode.",
  "hosted-dns-addresses": "The cluster hosts its own DNS, but the Infrastructure lists no load balancer addresses.",
  "kube-ca-missing": "A config was served from a render without `--kube-ca`, so its kubelet has no client CA.",
  "platform-status": "The Infrastructure's platform type and the platform section beside it do not agree.",
  "release-lacks-feature": "The cluster's topology or DNS needs a feature that this release does not have.",
  "served-approximate": "A config was served from an approximate render, so the cluster may compute another name.",
  "service-network": "The Network has no service network from which to take the cluster's DNS address.",
} as const;

const TEMPLATES_CODES = {
  "template-folder": "A folder is not laid out as a release's templates are.",
  "template-syntax": "A release's template does not parse, or names a function that the release lacks.",
  "template-failed": "A release's template cannot be filled from this cluster's configuration.",
  "template-unsupported": "A release's template uses a corner of Go's template language that is not reproduced.",
  "template-output": "A release's template, once filled, does not describe a file or a unit.",
  "template-resaved": "A release's template has gained CRLF line ends or a byte-order mark that change its result.",
  "template-data": "The pull secret is not JSON, so the templates cannot be filled.",
} as const;

const KUBELET_CODES = {
  "feature-gate-conflict": "A custom feature set both enables and disables a gate.",
  "feature-gate-unlisted": "The FeatureGate's status leaves out a gate that this release cannot do without.",
  "feature-gate-version": "The FeatureGate's status has no entry for the payload's version.",
  "feature-set-unknown": "The FeatureGate names a feature set that does not exist.",
  "kubelet-config-duplicate": "Two KubeletConfigs select one pool, which an install does not allow.",
  "kubelet-config-no-pool": "A KubeletConfig selects no pool, so it has no effect at install time.",
  "kubelet-config-selector": "A KubeletConfig's pool selector is not a valid label selector.",
  "kubelet-field-forbidden": "A KubeletConfig sets a field that the operator keeps for itself.",
  "kubelet-field-ignored": "A KubeletConfig sets a value that does not survive the merge with the release's defaults.",
  "kubelet-field-invalid": "A kubelet setting has a value of the wrong type or form.",
  "kubelet-field-unknown": "This release's kubelet has no such setting, so it is dropped.",
  "kubelet-log-level": "A KubeletConfig's log level is out of range.",
  "kubelet-reserved-cgroup": "The kubelet's systemReservedCgroup and systemCgroups differ.",
  "kubelet-reserved-conflict": "A KubeletConfig asks for both automatic and fixed system reservations.",
  "kubelet-reserved-quantity": "A system reservation is not a quantity, so the kubelet will not start.",
  "kubelet-template": "The templates hold no kubelet.conf for a pool, or one that cannot be decoded.",
  "node-cgroup-mode": "The Node config names a cgroup mode that this release does not have.",
  "node-latency-profile": "The Node config names a worker latency profile that does not exist.",
} as const;

const TUNING_CODES = {
  "profile-changes-in-cluster":
    "An install leaves out part of a PerformanceProfile that the running cluster applies, so the two get different configs.",
  "profile-cpus": "A PerformanceProfile's CPU list is missing, empty or malformed, or overlaps another.",
  "profile-field-unknown": "This release's Node Tuning Operator has no such setting, so it is dropped.",
  "profile-hints": "A PerformanceProfile's workload hints contradict each other or the rest of the profile.",
  "profile-huge-pages": "A PerformanceProfile asks for pages of a size that its nodes cannot have, or twice.",
  "profile-invalid": "A PerformanceProfile has a value that the Node Tuning Operator refuses.",
  "profile-output-copy": "A manifest repeats, under another file name, what an install makes of a PerformanceProfile.",
  "profile-output-stale": "A manifest was made from a PerformanceProfile that has changed since.",
  "profile-pool": "A PerformanceProfile's selectors do not lead to exactly one pool.",
  "profile-tuned": "TuneD adds kernel arguments for a PerformanceProfile on the node, which costs a reboot.",
  "tuning-assets-invalid": "The Node Tuning Operator's scripts and templates are incomplete, or cannot be filled.",
  "tuning-assets-unavailable": "`extract` could not read the Node Tuning Operator's scripts and templates.",
} as const;

const RUNTIME_CODES = {
  "allowed-and-blocked-registries": "An Image config both allows and blocks registries.",
  "blocked-registries-ignored": "The operator would leave an entry of `blockedRegistries`, or all of them, unblocked.",
  "image-config-replaced": "There are several Image configs, and only the last one is read.",
  "image-policy-conflict": "A signature policy covers a registry that the Image config blocks or does not allow.",
  "image-policy-invalid": "A signature policy's root of trust or signed identity is incomplete or malformed.",
  "image-policy-namespaces": "The release cannot handle ImagePolicies in several namespaces, or one has no namespace.",
  "image-policy-skipped": "The release would not apply a signature policy, or one of its scopes.",
  "key-order-random": "The operator writes some keys of a YAML file in random order, so the rendered name varies.",
  "manifest-not-modelled": "The operator acts on a manifest in a way that this tool does not reproduce.",
  "mirror-invalid": "A mirror rule's source or mirror is not a registry location, or cannot be combined with others.",
  "mirror-policy-conflict": "Mirror rules disagree on whether a source may be contacted.",
  "registry-scope-invalid": "A registry, namespace or wildcard is not spelled as registries.conf needs it.",
  "release-image-not-allowed": "The registry policy would stop nodes from pulling the release's images.",
  "release-image-unusable": "Registry settings depend on the release image's name, which is not written in full.",
  "runtime-config-duplicate": "Two ContainerRuntimeConfigs select one pool, which an install does not allow.",
  "runtime-config-invalid": "A ContainerRuntimeConfig has a value or a selector that the operator refuses.",
  "runtime-config-no-pool": "A ContainerRuntimeConfig selects no pool, so it has no effect.",
  "runtime-setting-ignored": "The release would not apply a setting of a ContainerRuntimeConfig.",
  "runtime-template-unusable": "The templates' storage.conf, registries.conf or policy.json is missing or malformed.",
} as const;

const POOLS_CODES = {
  "ignition-version": "An Ignition config has no version, one that the release does not read, or one that alters it.",
  "ignition-invalid": "An Ignition config breaks a rule of its spec version.",
  "ignition-duplicate": "An Ignition config has the same key, path, unit, user or other entry twice.",
  "ignition-unknown-key": "An Ignition config has a key that its spec version lacks, and that is ignored.",
  "file-mode": "A mode is out of range or has special bits, most often because octal digits were read as decimal.",
  "kernel-type": "A kernelType is unknown, or cannot be used with the kernel-devel extension.",
  "unknown-extension": "A MachineConfig names an extension that the release does not have.",
  "other-controller-version": "A MachineConfig says that another commit of the controller generated it.",
  "machine-config-unlabelled": "A pool selects a MachineConfig that has no labels, which the merge refuses.",
  "machine-config-duplicate": "Two MachineConfigs have one name; bootstrap merges both, but a cluster holds only one.",
  "unwritable-character": "A MachineConfig holds a character that the controller cannot write as YAML.",
  "merged-config-invalid": "MachineConfigs that are each valid merge into a config that Ignition refuses.",
  "os-image-by-tag": "An osImageURL names a tag, so nodes may get different images.",
  "os-image-and-stream": "A pool both names an OS stream and overrides osImageURL.",
  "pool-name": "A pool's name is missing, or cannot be the name of a file.",
  "pool-duplicate": "Two MachineConfigPools have one name.",
  "pool-selector": "A pool's machineConfigSelector is invalid, or selects no MachineConfig.",
  "pool-field": "A field of a MachineConfigPool has a value that its type cannot hold.",
  "pool-not-rendered": "The rendered folder has no pool of that name.",
  "spec-version-not-served": "The release's server does not serve that Ignition version.",
  "cannot-serve": "The server would answer with an error: the config is invalid, or too new for the spec version.",
  "kubeconfig-missing": "No kubeconfig was given, so a node that boots from the config cannot join the cluster.",
  "kubeconfig-invalid": "The file given as a kubeconfig names no cluster.",
} as const;

const LAYERING_CODES = {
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

const OUTPUT_CODES = {
  "operator-version-missing": "An install needs `--operator-version`, or its controller refuses the ControllerConfig.",
  "write-failed": "The output could not be written. The earlier output is still whole.",
  "output-conflict": "Something that mco-render did not write is where an output file belongs.",
  "output-kept": "A file of an earlier run no longer applies, but has been changed since, so it was not removed.",
  "output-busy": "Another run is writing to the same folder.",
  "not-a-rendered-folder": "A folder has no readable `render-report.json`.",
  "folder-incomplete": "A rendered folder's files are not those that its report lists.",
  "not-a-snapshot": "The file named as a snapshot is some other file. It was left as it is.",
  "snapshot-damaged": "A snapshot was edited, cut short, or left with a merge conflict.",
  "fleet-invalid": "Two clusters of a fleet file share a name or an output, or it names a code that does not exist.",
  "format-too-new": "A folder or a file was written by a later release of mco-render.",
  "not-installable": "A preview or a redacted result was about to be installed, served or built.",
} as const;

const INSPECT_CODES = {
  "no-config": "A source holds no MachineConfig and no Ignition config, or lacks the one that a pool names.",
  "pool-not-found": "A source has no pool of the name that was asked for.",
  "pool-ambiguous": "A source holds several pools, or several configs for one pool, where one is needed.",
  "node-degraded": "A node of the cluster is Degraded or Unreconcilable, for the reason that is given.",
  "not-compared": "A manifest differs and may reach nodes, but its effect on them could not be rendered.",
  "built-in-templates": "What is shown of the operator's own files comes from the built-in templates.",
  "policy-invalid": "The API server would refuse this node disruption policy.",
  "policy-ignored": "The release does not apply this node disruption policy.",
  "not-in-config": "No file, unit or setting of that name is in the config.",
  "contents-unavailable": "A file's contents are remote or cannot be unpacked, so they cannot be shown.",
  "entry-not-written": "`show --root` left out an entry that has no safe place in the tree.",
  "secrets-hidden": "What `show` gave has digests in place of its secrets.",
} as const;

export const LINT_CODES = {
  "base64-unmarked": "A data URL holds base64 but does not say so, and the node gets the undecoded text.",
  "compression-false": "A file's `compression` does not fit its contents.",
  "compression-inherited": "A file takes its contents from one MachineConfig and its `compression` from another.",
  "hash-mismatch": "A file's `verification.hash`, its own or an inherited one, is not that of its contents.",
  "source-empty": "A file's source is the empty string, which a node cannot decode.",
  "source-remote": "A file or config is to be fetched from a URL, which only a node's first boot can do.",
  "file-append": "A file uses `append`, which the node's daemon refuses.",
  "path-unwritable":
    "A path is read-only, is in a new top-level folder, does not survive a reboot, or is the daemon's force file.",
  "user-not-core": "A MachineConfig sets more than the keys and password of `core`, which blocks later key changes.",
  "unit-not-installable": "A unit is enabled but has no `[Install]` section, so enabling it does nothing.",
  "machine-config-name": "A MachineConfig's name is one that the API server refuses.",
  "role-label-missing": "A MachineConfig has no role label, and no pool selects it.",
  "machine-config-no-pool": "No pool selects a MachineConfig's role.",
  "override-loses": "A MachineConfig is overridden by another that it seems meant to override.",
  "custom-pool-differs": "The cluster renders a pool differently from bootstrap.",
  "config-size": "A pool's rendered MachineConfig is near or past the size that the cluster can store.",
} as const;

/** What a node's own programs refuse. docs/lint.md has an entry for each. */
export const NODE_CODES = {
  "kubelet-refuses": "The kubelet will not start with a pool's settings, sysctls or swap.",
  "kubelet-default-lost": "Setting `evictionHard` switches off the default thresholds that it leaves out.",
  "kubelet-file-ignored": "A drop-in for the kubelet is in a folder, or has a name, that the kubelet does not read.",
  "unit-syntax": "A line of a unit is neither a section nor a setting in one.",
  "unit-key-unknown": "A unit has a section or key that systemd does not know, and ignores.",
  "unit-value": "systemd cannot read the value of a unit's setting.",
  "unit-refused": "systemd will not load a unit: its name is wrong, or a setting is missing or contradicts another.",
  "unit-not-enabled": "A unit is enabled, but is masked, has no contents, or has an `[Install]` section that fails.",
  "unit-dependency": "A unit needs one that is masked, or names one that seems to be missing.",
  "kubelet-not-started": "`kubelet.service` is disabled or masked, so the node never becomes Ready.",
  "unit-file-ignored": "A drop-in's name does not end in `.conf`, so systemd does not read it.",
  "unit-program": "A unit cannot run its program, or gives it other arguments than were meant.",
  "unit-cycle": "Units wait for each other in a circle, so systemd leaves one of them out of the boot.",
  "file-refused": "CRI-O, NetworkManager or another program on the node refuses a file.",
  "file-ignored": "A program on the node ignores a file because of its name, mode or owner.",
  "file-setting-ignored": "A program on the node reads a file, but a setting in it does not do what was meant.",
  "script-first-line": "A script's `#!` line is missing, or is one that the kernel cannot follow.",
  "containerfile-invalid":
    "A MachineOSConfig's Containerfile does not build, or builds an image without the pool's config.",
  "path-conflict": "A path lies beneath a file, is a folder of the OS, or is written twice through a link.",
  "owner-unknown": "A file's user or group is not one of the OS's.",
  "file-exists": "A file or link takes the place of one of the OS's without `overwrite`, which stops a first boot.",
  "file-rewritten": "Another program changes a file of the config, and the node's daemon then degrades.",
  "kernel-argument": "A kernel argument cannot be verified by the node's daemon, is malformed, or harms the cluster.",
  "kernel-argument-conflict": "A kernel argument has no effect, because of another one.",
  "policy-action-fails": "A node disruption policy reloads or restarts a service that does not allow it.",
  "pool-without-worker": "A custom pool does not select the worker's MachineConfigs.",
  "pool-no-nodes": "A pool has no nodes, so what is meant for it has no effect.",
} as const;

const PLAN_CODES = {
  "dump-incomplete": "The cluster's dump lacks a kind, or an object, that the answer depends on.",
  "delete-target": "`--delete` names no object of the cluster, or several.",
  "object-refused": "The API server refuses a manifest, so the cluster stays as it is.",
  "field-stays": "A field is not in the manifest, but `oc apply` leaves it on the cluster's object.",
  "change-no-effect": "The cluster accepts a change, and some or all of its nodes never get it.",
  "change-unchecked": "A manifest or a deletion can reach nodes in a way that `plan` does not work out.",
  "settings-displaced": "A KubeletConfig takes the place of another, whose settings the pool loses.",
  "generator-failed": "The operator makes no MachineConfig from an object, and holds up no pool for it.",
  "pool-frozen":
    "A failed KubeletConfig or ContainerRuntimeConfig stops pools from rendering, with no condition on them.",
  "pool-degraded": "A pool cannot render its MachineConfigs, reports `RenderDegraded`, and keeps its config.",
  "renders-at-restart":
    "A pool renders again, and its nodes update, only later: when the controller next starts or looks at it.",
  "rollout-stalled": "Nodes cannot take a new config: too many are unavailable, or one is in two custom pools.",
  "upgrade-blocked": "The cluster refuses to start this upgrade, or a pool cannot render under the new release.",
  "upgrade-deletes": "The new release's controller deletes a MachineConfig that the nodes have now.",
  "cluster-differs": "Once the cluster runs, it renders a pool differently from the install, or not at all.",
} as const;

const GROUPS = [
  INPUT_CODES,
  SOURCES_CODES,
  IMAGES_CODES,
  CLUSTER_CODES,
  BOOTSTRAP_CODES,
  TEMPLATES_CODES,
  KUBELET_CODES,
  TUNING_CODES,
  RUNTIME_CODES,
  POOLS_CODES,
  LAYERING_CODES,
  OUTPUT_CODES,
  INSPECT_CODES,
  LINT_CODES,
  NODE_CODES,
  PLAN_CODES,
] as const;

type KeysOf<Group> = Group extends unknown ? keyof Group : never;

export type Code = KeysOf<(typeof GROUPS)[number]>;

/** Every diagnostic code, with what it means. Codes are stable: programs match on them. */
export const allCodes = once(() => Object.assign({}, ...GROUPS) as Readonly<Record<Code, string>>);
