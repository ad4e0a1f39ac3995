// Every field of specs 3.0 to 3.5: its type, the version that added it, its list's key and the rule that checks it.
import * as disks from "./rules/disks";
import * as nodes from "./rules/nodes";
import * as resources from "./rules/resources";
import { type Field, list, since, struct } from "./table";
import type * as spec from "./types";

const required: Field = { shape: "string", zero: "written" };
const stringList = list("string");
const stringSet = list("string", { keyOf: (entry: string) => entry });
const byName = { keyOf: ({ name }: { name: string }) => name };
const byDevice = { keyOf: ({ device }: { device: string }) => device };
const bySource = { keyOf: ({ source }: spec.Resource) => source ?? "" };
const byPath = { keyOf: ({ path }: spec.Node) => path, keySpace: "paths" };
const whenTrue = (value: unknown): boolean => value === true;
const whenZero = (value: unknown): boolean => !value;

const header = struct<spec.HttpHeader>({ name: required, value: "string" }, resources.checkHeader);

const resourceFields = {
  compression: "string",
  httpHeaders: since(3.1, list(header, { ...byName, deletes: ({ value }: spec.HttpHeader) => value === undefined })),
  source: "string",
  verification: struct({ hash: "string" }, resources.checkVerification),
} as const;

const resource = struct<spec.Resource>(resourceFields, resources.checkResource);
const referenceFields = { ...resourceFields, compression: since(3.1, "string") };
const references = list(struct<spec.Resource>(referenceFields, resources.checkReference), bySource);

const metadata = struct<spec.Metadata>({
  config: struct({ merge: references, replace: struct<spec.Resource>(referenceFields, resources.checkResource) }),
  proxy: since(
    3.1,
    struct<spec.Proxy>({ httpProxy: "string", httpsProxy: "string", noProxy: stringSet }, resources.checkProxy),
  ),
  security: struct({ tls: struct({ certificateAuthorities: references }) }),
  timeouts: struct({ httpResponseHeaders: "int", httpTotal: "int" }),
  version: required,
});

const kernelArgumentSet = { ...stringSet, keySpace: "arguments" };
const kernelArguments = struct<spec.KernelArguments>({
  shouldExist: kernelArgumentSet,
  shouldNotExist: kernelArgumentSet,
});

const group = struct<spec.Group>({
  gid: "int",
  name: required,
  passwordHash: "string",
  shouldExist: since(3.2, "bool", whenTrue),
  system: "bool",
});

const user = struct<spec.User>({
  gecos: "string",
  groups: stringSet,
  homeDir: "string",
  name: required,
  noCreateHome: "bool",
  noLogInit: "bool",
  noUserGroup: "bool",
  passwordHash: "string",
  primaryGroup: "string",
  sshAuthorizedKeys: stringSet,
  shell: "string",
  shouldExist: since(3.2, "bool", whenTrue),
  system: "bool",
  uid: "int",
});

const owner = struct<spec.Owner>({ id: "int", name: "string" }, nodes.checkOwner);
const node = { group: owner, overwrite: "bool", path: required, user: owner } as const;
const file = struct<spec.File>({ ...node, append: list(resource), contents: resource, mode: "int" }, nodes.checkFile);
const directory = struct<spec.Directory>({ ...node, mode: "int" }, nodes.checkDirectory);
const link = struct<spec.Link>({ ...node, hard: "bool", target: "string" }, nodes.checkLink);

const partition = struct<spec.Partition>(
  {
    guid: "string",
    label: "string",
    number: { shape: "int", zero: "omitted" },
    resize: since(3.2, "bool", whenZero),
    shouldExist: "bool",
    sizeMiB: "int",
    startMiB: "int",
    typeGuid: "string",
    wipePartitionEntry: "bool",
  },
  disks.checkPartition,
);

const partitions = list(partition, {
  keyOf: ({ number, label }: spec.Partition) => (number ? `number ${number}` : `label ${label ?? ""}`),
});

const disk = struct<spec.Disk>({ device: required, partitions, wipeTable: "bool" }, disks.checkDisk);

const filesystem = struct<spec.Filesystem>(
  {
    device: required,
    format: "string",
    label: "string",
    mountOptions: since(3.1, stringList),
    options: stringList,
    path: "string",
    uuid: "string",
    wipeFilesystem: "bool",
  },
  disks.checkFilesystem,
);

const tang = struct<spec.Tang>(
  { advertisement: since(3.4, "string", whenZero), thumbprint: "string", url: { shape: "string", zero: "omitted" } },
  disks.checkTang,
);

const clevis = struct<spec.Clevis>(
  {
    custom: {
      shape: struct<spec.ClevisCustom>({ config: "string", needsNetwork: "bool", pin: "string" }, disks.checkCustomPin),
      pointerUntil: 3.2,
    },
    tang: list(tang, { keyOf: ({ url }: spec.Tang) => url ?? "" }),
    threshold: "int",
    tpm2: "bool",
  },
  disks.checkClevis,
);

const luks = struct<spec.Luks>(
  {
    // ign-converter's v35tov34 means to refuse this one, but never looks inside the config.
    cex: since(3.5, struct({ enabled: "bool" }), () => true),
    clevis,
    device: "string",
    discard: since(3.4, "bool", whenZero),
    keyFile: resource,
    label: "string",
    name: required,
    openOptions: since(3.4, stringSet),
    options: stringList,
    uuid: "string",
    wipeVolume: "bool",
  },
  disks.checkLuks,
);

const raid = struct<spec.Raid>(
  { devices: stringSet, level: "string", name: required, options: stringList, spares: "int" },
  disks.checkRaid,
);

const storage = struct<spec.Storage>({
  directories: list(directory, byPath),
  disks: list(disk, byDevice),
  files: list(file, byPath),
  filesystems: list(filesystem, byDevice),
  links: list(link, byPath),
  luks: since(3.2, list(luks, byName)),
  raid: list(raid, byName),
});

const dropin = struct<spec.Dropin>({ contents: "string", name: required }, nodes.checkDropin);

const unit = struct<spec.Unit>(
  { contents: "string", dropins: list(dropin, byName), enabled: "bool", mask: "bool", name: required },
  nodes.checkUnit,
);

export const CONFIG = struct<spec.IgnitionConfig>(
  {
    ignition: metadata,
    kernelArguments: since(3.3, kernelArguments),
    passwd: struct({ groups: list(group, byName), users: list(user, byName) }),
    storage,
    systemd: struct({ units: list(unit, byName) }),
  },
  nodes.checkPathConflicts,
);
