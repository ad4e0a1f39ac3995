// Specs 2.0 to 2.2, which the operator still reads and serves.
import { checkFilesystem, checkRaid } from "../rules/disks";
import { checkDropin, checkMode, checkOwner, checkPath, checkUnit } from "../rules/nodes";
import { checkResource, checkVerification } from "../rules/resources";
import { type Field, list, type RuleContext, type Shape, struct } from "../table";
import type * as v3 from "../types";

export type Node = Partial<v3.Node> & { readonly filesystem?: string };
export type File = Node & { readonly append?: boolean; readonly contents?: v3.Resource; readonly mode?: number };
export type Unit = Partial<v3.Unit> & { readonly enable?: boolean };
export type User = Partial<v3.User> & { readonly create?: Partial<v3.User> };
type Mount = v3.Filesystem & { readonly create?: object };
type Filesystem = { readonly mount?: Mount; readonly name?: string; readonly path?: string };

export type Config = {
  readonly ignition: Omit<v3.Metadata, "config" | "proxy"> & {
    readonly config?: { readonly append?: readonly v3.Resource[]; readonly replace?: v3.Resource };
  };
  readonly networkd?: { readonly units?: readonly object[] };
  readonly passwd?: { readonly groups?: readonly Partial<v3.Group>[]; readonly users?: readonly User[] };
  readonly storage?: {
    readonly directories?: readonly (Node & { readonly mode?: number })[];
    readonly disks?: readonly v3.Disk[];
    readonly files?: readonly File[];
    readonly filesystems?: readonly Filesystem[];
    readonly links?: readonly (Node & Pick<v3.Link, "hard" | "target">)[];
    readonly raid?: readonly v3.Raid[];
  };
  readonly systemd?: { readonly units?: readonly Unit[] };
};

const text: Field = { shape: "string", zero: "omitted" };
const flag: Field = { shape: "bool", zero: "omitted" };
const count: Field = { shape: "int", zero: "omitted" };
const strings = list("string");
const pointer = (shape: Shape): Field => ({ shape, pointerUntil: 2.2 });
const from = (since: number, field: Field): Field => ({ ...field, since });

const verification = struct({ hash: "string" }, checkVerification);
const reference = struct<Omit<v3.Resource, "compression" | "httpHeaders">>(
  { source: text, verification },
  checkResource,
);

const ignition = struct({
  config: struct({ append: list(reference), replace: pointer(reference) }),
  security: from(2.2, { shape: struct({ tls: struct({ certificateAuthorities: list(reference) }) }) }),
  timeouts: from(2.1, { shape: struct({ httpResponseHeaders: "int", httpTotal: "int" }) }),
  version: text,
});

const account = {
  gecos: text,
  groups: { shape: strings },
  homeDir: text,
  noCreateHome: flag,
  noLogInit: flag,
  noUserGroup: flag,
  primaryGroup: text,
  shell: text,
  system: flag,
  uid: { shape: "int" },
} satisfies Record<string, Field>;

const user = struct<Omit<User, "shouldExist">>(
  {
    create: pointer(struct(account)),
    gecos: from(2.1, text),
    groups: from(2.1, account.groups),
    homeDir: from(2.1, text),
    name: text,
    noCreateHome: from(2.1, flag),
    noLogInit: from(2.1, flag),
    noUserGroup: from(2.1, flag),
    passwordHash: "string",
    primaryGroup: from(2.1, text),
    sshAuthorizedKeys: strings,
    shell: from(2.1, text),
    system: from(2.1, flag),
    uid: from(2.1, account.uid),
  },
  checkUser,
);

const owner = pointer(struct<v3.Owner>({ id: "int", name: from(2.1, text) }, checkOwner));
const node = { filesystem: text, group: owner, overwrite: from(2.2, { shape: "bool" }), path: text, user: owner };
const contents = struct<Omit<v3.Resource, "httpHeaders">>(
  { compression: text, source: text, verification },
  checkResource,
);

const mount = struct<Omit<Mount, "mountOptions" | "path">>(
  {
    create: pointer(struct({ force: flag, options: strings })),
    device: text,
    format: text,
    label: from(2.1, { shape: "string" }),
    options: from(2.1, { shape: strings }),
    uuid: from(2.1, { shape: "string" }),
    wipeFilesystem: from(2.1, flag),
  },
  checkFilesystem,
);

const partition = struct({ guid: text, label: text, number: count, size: count, start: count, typeGuid: text });

const storage = struct({
  directories: from(2.1, { shape: list(struct<Node & { mode?: number }>({ ...node, mode: "int" }, checkNode)) }),
  disks: list(struct({ device: text, partitions: list(partition), wipeTable: flag })),
  files: list(struct<File>({ ...node, append: from(2.2, flag), contents, mode: "int" }, checkNode)),
  filesystems: list(struct<Filesystem>({ mount: pointer(mount), name: text, path: "string" }, checkMountOrPath)),
  links: from(2.1, {
    shape: list(struct<Node & Pick<v3.Link, "hard" | "target">>({ ...node, hard: flag, target: text }, checkNode)),
  }),
  raid: list(
    struct<v3.Raid>(
      { devices: strings, level: text, name: text, options: from(2.2, { shape: strings }), spares: count },
      checkRaid,
    ),
  ),
});

const dropins = list(struct<v3.Dropin>({ contents: text, name: text }, checkDropin));

const unit = struct<Unit>(
  { contents: text, dropins, enable: flag, enabled: from(2.1, { shape: "bool" }), mask: flag, name: text },
  checkUnit,
);

export const CONFIG = struct<Config>({
  ignition,
  networkd: struct({ units: list(struct({ contents: text, dropins, name: text })) }),
  passwd: struct({
    groups: list(
      struct<Omit<v3.Group, "shouldExist">>({ gid: "int", name: text, passwordHash: text, system: flag }, checkGroup),
    ),
    users: list(user),
  }),
  storage,
  systemd: struct({ units: list(unit) }),
});

function checkNode({ append, filesystem, mode, overwrite, path }: File, context: RuleContext): void {
  checkPath(path, ["path"], context);
  checkMode(mode, context);
  if (!filesystem) context.reject(["filesystem"], "Ignition 2 needs a filesystem here", "Add 'filesystem: root'.");
  if (append && overwrite) context.reject(["append"], "the file has both append and overwrite", "Keep one of them.");
}

function checkMountOrPath({ mount, path }: Filesystem, context: RuleContext): void {
  const { reject } = context;
  if (!mount === (path === undefined)) reject([], "the filesystem needs either a mount or a path", "Give exactly one.");
  if (path !== undefined) checkPath(path, ["path"], context);
  if (mount?.create && (mount.wipeFilesystem || mount.options)) {
    reject(["mount", "create"], "create cannot be used with wipeFilesystem or options", "Remove create.");
  }
}

function checkGroup({ gid = 0 }: Partial<v3.Group>, { level, reject }: RuleContext): void {
  if (gid < 0 && level === 2) reject(["gid"], "the gid is negative", "Give a number from 0.");
}

function checkUser(value: User, { level, reject }: RuleContext): void {
  const { uid = 0 } = value.create ?? {};
  if (uid < 0 && level === 2) reject(["create", "uid"], "the uid is negative", "Give a number from 0.");
  const clash = value.create && Object.keys(account).find((key) => key in value);
  if (clash) reject(["create"], `create cannot be used with ${clash}`, "Remove create.");
}
