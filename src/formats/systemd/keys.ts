// The keys that each section of a unit file takes, and the kind of value for each: the names in systemd's
// load-fragment-gperf.gperf.in, for RHEL 9's 252 and RHEL 10's 257. A key that ends in "+" is in 257 alone.
import type { SystemdVersion } from "./unit-file";
import type { ValueKind } from "./values";

const PROCESSES = `
  boolean: BindLogSockets+ CPUSchedulingResetOnFork IgnoreSIGPIPE LockPersonality MemoryDenyWriteExecute
    MemoryKSM+ MountAPIVFS NoNewPrivileges PrivateDevices PrivateIPC PrivateMounts PrivateNetwork ProtectClock
    ProtectHostname ProtectKernelLogs ProtectKernelModules ProtectKernelTunables RemoveIPC RestrictRealtime
    RestrictSUIDSGID RootEphemeral+ SetLoginEnvironment+ SyslogLevelPrefix TTYReset TTYVHangup TTYVTDisallocate
  count: LogRateLimitBurst
  cpuPolicy: CPUSchedulingPolicy
  cpus: CPUAffinity
  directories: CacheDirectory ConfigurationDirectory LogsDirectory RuntimeDirectory StateDirectory
  environment: Environment
  fatalBoolean: DynamicUser
  fatalPath: RootDirectory RootImage RootVerity
  input: StandardInput
  ioClass: IOSchedulingClass
  limit: LimitAS LimitCORE LimitCPU LimitDATA LimitFSIZE LimitLOCKS LimitMEMLOCK LimitMSGQUEUE LimitNICE LimitNOFILE
    LimitNPROC LimitRSS LimitRTPRIO LimitRTTIME LimitSIGPENDING LimitSTACK
  logLevel: LogLevelMax SyslogLevel
  mode: CacheDirectoryMode ConfigurationDirectoryMode LogsDirectoryMode RuntimeDirectoryMode StateDirectoryMode UMask
  nice: Nice
  oomScore: OOMScoreAdjust
  optionalPath: EnvironmentFile
  output: StandardError StandardOutput
  path: IPCNamespacePath NetworkNamespacePath TTYPath
  paths: ExecPaths ExtensionDirectories InaccessibleDirectories InaccessiblePaths NoExecPaths ReadOnlyDirectories
    ReadOnlyPaths ReadWriteDirectories ReadWritePaths
  privateTmp: PrivateTmp
  privateUsers: PrivateUsers
  propagation: MountFlags
  protectCgroups: ProtectControlGroups
  protectHome: ProtectHome
  protectSystem: ProtectSystem
  text: PAMName SyslogIdentifier UtmpIdentifier
  time: LogRateLimitIntervalSec TimeoutCleanSec
  user: Group User
  workingDirectory: WorkingDirectory
  any: AmbientCapabilities AppArmorProfile BindPaths BindReadOnlyPaths CPUSchedulingPriority Capabilities
    CapabilityBoundingSet CoredumpFilter ExecSearchPath
    ExtensionImagePolicy+ ExtensionImages IOSchedulingPriority ImportCredential+ KeyringMode LoadCredential
    LoadCredentialEncrypted LogExtraFields LogFilterPatterns+ LogNamespace MountImagePolicy+ MountImages NUMAMask
    NUMAPolicy PassEnvironment Personality PrivatePIDs+ ProcSubset ProtectProc RestrictAddressFamilies
    RestrictFileSystems RestrictNamespaces RootHash RootHashSignature RootImageOptions RootImagePolicy+
    RuntimeDirectoryPreserve SELinuxContext SecureBits SetCredential SetCredentialEncrypted SmackProcessLabel
    StandardInputData StandardInputText SupplementaryGroups SyslogFacility SystemCallArchitectures
    SystemCallErrorNumber SystemCallFilter SystemCallLog TTYColumns TTYRows TemporaryFileSystem TimerSlackNSec
    UnsetEnvironment UtmpMode`;

const KILLING = `
  boolean: SendSIGHUP SendSIGKILL
  killMode: KillMode
  signal: FinalKillSignal KillSignal RestartKillSignal WatchdogSignal`;

const RESOURCES = `
  boolean: BlockIOAccounting CPUAccounting CoredumpReceive+ IOAccounting IPAccounting MemoryAccounting
    MemoryZSwapWriteback+ TasksAccounting
  cpus: AllowedCPUs AllowedMemoryNodes StartupAllowedCPUs StartupAllowedMemoryNodes
  percentage: CPUQuota
  size: DefaultMemoryLow DefaultMemoryMin DefaultStartupMemoryLow+ MemoryHigh MemoryLimit MemoryLow MemoryMax
    MemoryMin MemorySwapMax MemoryZSwapMax+ StartupMemoryHigh+ StartupMemoryLow+ StartupMemoryMax+
    StartupMemorySwapMax+ StartupMemoryZSwapMax+
  slice: Slice
  tasks: TasksMax
  time: CPUQuotaPeriodSec MemoryPressureThresholdSec+
  weight: CPUWeight IOWeight StartupCPUWeight StartupIOWeight
  any: BPFProgram BlockIODeviceWeight BlockIOReadBandwidth BlockIOWeight BlockIOWriteBandwidth CPUShares Delegate
    DelegateSubgroup+ DeviceAllow DevicePolicy DisableControllers IODeviceLatencyTargetSec IODeviceWeight
    IOReadBandwidthMax IOReadIOPSMax IOWriteBandwidthMax IOWriteIOPSMax IPAddressAllow IPAddressDeny
    IPEgressFilterPath IPIngressFilterPath ManagedOOMMemoryPressure ManagedOOMMemoryPressureDurationSec+
    ManagedOOMMemoryPressureLimit ManagedOOMPreference ManagedOOMSwap MemoryPressureWatch+ NFTSet+ NetClass
    RestrictNetworkInterfaces SocketBindAllow SocketBindDeny StartupBlockIOWeight StartupCPUShares`;

const UNIT = `
  action: FailureAction JobTimeoutAction StartLimitAction SuccessAction
  boolean: AllowIsolate DefaultDependencies IgnoreOnIsolate OnFailureIsolate RefuseManualStart RefuseManualStop
    StopWhenUnneeded SurviveFinalKillSignal+
  collectMode: CollectMode
  condition: AssertDirectoryNotEmpty AssertFileIsExecutable AssertFileNotEmpty AssertNeedsUpdate AssertPathExists
    AssertPathExistsGlob AssertPathIsDirectory AssertPathIsEncrypted AssertPathIsMountPoint AssertPathIsReadWrite
    AssertPathIsSymbolicLink ConditionDirectoryNotEmpty ConditionFileIsExecutable ConditionFileNotEmpty
    ConditionNeedsUpdate ConditionPathExists ConditionPathExistsGlob ConditionPathIsDirectory ConditionPathIsEncrypted
    ConditionPathIsMountPoint ConditionPathIsReadWrite ConditionPathIsSymbolicLink
  count: StartLimitBurst
  jobMode: OnFailureJobMode OnSuccessJobMode
  path: SourcePath
  paths: RequiresMountsFor WantsMountsFor+
  text: AssertACPower AssertArchitecture AssertCPUFeature AssertCPUPressure AssertCPUs AssertCapability
    AssertControlGroupController AssertCredential AssertEnvironment AssertFirstBoot AssertGroup AssertHost
    AssertIOPressure AssertKernelCommandLine AssertKernelVersion AssertMemory AssertMemoryPressure AssertOSRelease
    AssertSecurity AssertUser AssertVirtualization ConditionACPower ConditionArchitecture ConditionCPUFeature
    ConditionCPUPressure ConditionCPUs ConditionCapability ConditionControlGroupController ConditionCredential
    ConditionEnvironment ConditionFirmware ConditionFirstBoot ConditionGroup ConditionHost ConditionIOPressure
    ConditionKernelCommandLine ConditionKernelVersion ConditionMemory ConditionMemoryPressure ConditionOSRelease
    ConditionSecurity ConditionUser ConditionVirtualization Description JobTimeoutRebootArgument RebootArgument
  time: JobRunningTimeoutSec JobTimeoutSec StartLimitInterval StartLimitIntervalSec
  units: After Before BindTo BindsTo Conflicts JoinsNamespaceOf OnFailure OnSuccess PartOf PropagateReloadFrom
    PropagateReloadTo PropagatesReloadTo PropagatesStopTo ReloadPropagatedFrom Requires RequiresOverridable Requisite
    RequisiteOverridable StopPropagatedFrom Upholds Wants
  urls: Documentation
  any: FailureActionExitStatus IgnoreOnSnapshot SuccessActionExitStatus`;

const SERVICE = `
  action: FailureAction StartLimitAction
  boolean: GuessMainPID NonBlocking PermissionsStartOnly RemainAfterExit RootDirectoryStartOnly
  command: ExecCondition ExecReload ExecStart ExecStartPost ExecStartPre ExecStop ExecStopPost
  count: FileDescriptorStoreMax RestartSteps+ StartLimitBurst
  exitType: ExitType
  notifyAccess: NotifyAccess
  oomPolicy: OOMPolicy
  path: USBFunctionDescriptors USBFunctionStrings
  restart: Restart
  serviceType: Type
  signal: ReloadSignal
  statuses: RestartForceExitStatus RestartPreventExitStatus SuccessExitStatus
  text: PIDFile RebootArgument
  time: RestartMaxDelaySec+ RestartSec RuntimeMaxSec RuntimeRandomizedExtraSec StartLimitInterval TimeoutAbortSec
    TimeoutSec TimeoutStartSec TimeoutStopSec WatchdogSec
  any: BusName BusPolicy FileDescriptorStorePreserve+ OpenFile+ RestartMode Sockets SysVStartPriority
    TimeoutStartFailureMode TimeoutStopFailureMode`;

const SOCKET = `
  address: ListenDatagram ListenSequentialPacket ListenStream
  boolean: Accept Broadcast FlushPending FreeBind KeepAlive NoDelay PassCredentials PassFileDescriptorsToExec+
    PassPacketInfo PassSecurity RemoveOnStop ReusePort SELinuxContextFromNet Transparent Writable
  command: ExecStartPost ExecStartPre ExecStopPost ExecStopPre
  count: Backlog KeepAliveProbes MaxConnections MaxConnectionsPerSource PollLimitBurst+ TriggerLimitBurst
  mode: DirectoryMode SocketMode
  path: ListenFIFO ListenSpecial
  text: SmackLabel SmackLabelIPIn SmackLabelIPOut
  time: DeferAcceptSec KeepAliveIntervalSec KeepAliveTimeSec PollLimitIntervalSec+ TimeoutSec TriggerLimitIntervalSec
  unit: Service
  user: SocketGroup SocketUser
  any: BindIPv6Only BindToDevice FileDescriptorName IPTOS IPTTL ListenMessageQueue ListenNetlink ListenUSBFunction
    Mark MessageQueueMaxMessages MessageQueueMessageSize PipeSize Priority ReceiveBuffer SendBuffer SocketProtocol
    Symlinks TCPCongestion Timestamping`;

const MOUNT = `
  boolean: ForceUnmount LazyUnmount ReadWriteOnly SloppyOptions
  mode: DirectoryMode
  path: Where
  text: Options Type What
  time: TimeoutSec`;

const AUTOMOUNT = `
  mode: DirectoryMode
  path: Where
  text: ExtraOptions
  time: TimeoutIdleSec`;

const SWAP = `
  swapDevice: What
  text: Options
  time: TimeoutSec
  any: Priority`;

const TIMER = `
  boolean: DeferReactivation+ FixedRandomDelay OnClockChange OnTimezoneChange Persistent RemainAfterElapse WakeSystem
  calendar: OnCalendar
  time: AccuracySec OnActiveSec OnBootSec OnStartupSec OnUnitActiveSec OnUnitInactiveSec RandomizedDelaySec
  unit: Unit`;

const PATH = `
  boolean: MakeDirectory
  count: TriggerLimitBurst
  mode: DirectoryMode
  path: DirectoryNotEmpty PathChanged PathExists PathExistsGlob PathModified
  time: TriggerLimitIntervalSec
  unit: Unit`;

const INSTALL = `
  units: Alias Also RequiredBy UpheldBy+ WantedBy
  any: DefaultInstance`;

const RUNS_PROGRAMS = PROCESSES + KILLING + RESOURCES;

const SECTIONS = new Map([
  ["Unit", UNIT],
  ["Install", INSTALL],
  ["Service", SERVICE + RUNS_PROGRAMS],
  ["Socket", SOCKET + RUNS_PROGRAMS],
  ["Mount", MOUNT + RUNS_PROGRAMS],
  ["Swap", SWAP + RUNS_PROGRAMS],
  ["Automount", AUTOMOUNT],
  ["Timer", TIMER],
  ["Path", PATH],
  ["Slice", RESOURCES],
]);

const tables = new Map<string, Map<string, ValueKind>>();

export function keysOf(section: string, version: SystemdVersion): ReadonlyMap<string, ValueKind> {
  const known = tables.get(section + version);
  if (known) return known;
  const keys = new Map<string, ValueKind>();
  let kind: ValueKind = "any";
  for (const word of SECTIONS.get(section)?.match(/\S+/g) ?? []) {
    if (word.endsWith(":")) kind = word.slice(0, -1) as ValueKind;
    else if (!word.endsWith("+")) keys.set(word, kind);
    else if (version === 257) keys.set(word.slice(0, -1), kind);
  }
  tables.set(section + version, keys);
  return keys;
}

/** The sections that a unit of this type, such as "service", may have. */
export function sectionsOf(type: string): string[] {
  return ["Unit", type.charAt(0).toUpperCase() + type.slice(1), "Install"];
}
