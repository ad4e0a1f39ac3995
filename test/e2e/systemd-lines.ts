// Units, and lines to add to them. Which of them systemd takes is not recorded: systemd is asked.
const unit = (name: string, ...lines: string[]) => ({ name, text: lines.join("\n") });

const SIMPLE = unit("site.service", "[Service]", "ExecStart=/bin/true");
const ONESHOT = unit("site.service", "[Service]", "Type=oneshot", "ExecStart=/bin/true");
const EMPTY = unit("site.service", "[Unit]", "Description=Site");
const MOUNT = unit("var-lib-site\\x2ddata.mount", "[Mount]", "What=/dev/vdb", "Where=/var/lib/site-data");
const TIMER = unit("site.timer", "[Timer]", "OnBootSec=5min");
const SOCKET = unit("site.socket", "[Socket]", "ListenStream=127.0.0.1:8080");
const PATH = unit("site.path", "[Path]", "PathChanged=/etc/site");
const SLICE = unit("site.slice", "[Slice]");

export const BASES = [
  ...[SIMPLE, ONESHOT, EMPTY, MOUNT, TIMER, SOCKET, PATH, SLICE],
  unit("site.service", "Description=Site", "[Service]", "ExecStart=/bin/true"),
  unit("site.service", "# A comment", "; Another", "  [Service]", "  ExecStart = /bin/echo a \\", "# skipped", "  b"),
  unit("site.service", "[service]", "ExecStart=/bin/true"),
  unit("site task.service", "[Service]", "ExecStart=/bin/true"),
  unit("site.target", "[Unit]", "Wants=a.service"),
  unit("site.target", "[Service]", "ExecStart=/bin/true"),
  unit("var-lib-site-data.mount", "[Mount]", "What=/dev/vdb", "Where=/var/lib/site-data"),
  unit("data.mount", "[Mount]", "What=/dev/vdb", "Where=/var/data"),
  unit("var-data.mount", "[Mount]", "What=/dev/vdb", "Where=/var//data/"),
  unit("var-data.mount", "[Mount]", "What=/dev/vdb"),
  unit("var-data.mount", "[Mount]", "Where=/var/data"),
  unit("dev-shm.mount", "[Mount]", "What=tmpfs", "Where=/dev/shm"),
  unit("dev-hugepages1G.mount", "[Mount]", "What=hugetlbfs", "Where=/dev/hugepages1G", "Type=hugetlbfs"),
  unit("var-swapfile.swap", "[Swap]", "What=/var/swapfile", "[Install]", "WantedBy=swap.target"),
  unit("swapfile.swap", "[Swap]", "What=/var/swapfile"),
  unit("var-data.automount", "[Automount]", "Where=/var/data"),
  unit("data.automount", "[Automount]", "Where=/var/data"),
  unit("site.timer", "[Timer]", "Persistent=true"),
  unit("site.socket", "[Socket]", "Accept=no"),
  unit("site.path", "[Path]", "Unit=other.service"),
  unit("site--a.slice", "[Slice]"),
];

/** A row is a key, and its values with " ¦ " between them. */
function lines(base: typeof SIMPLE, section: string, rows: string) {
  return rows.split("\n").flatMap((row) => {
    const [, key, values] = /^\s*([^=]+=|)(.+)$/.exec(row) ?? [];
    return values ? values.split(" ¦ ").map((value) => ({ base, section, line: key + value })) : [];
  });
}

export const LINES = [
  ...lines(
    SIMPLE,
    "Unit",
    String.raw`
    Description=100% of it ¦ Up to 5%x ¦ On %H ¦ 100%%
    Documentation=https://example.com man:site(8) ¦ See the wiki
    After=a.service b.target ¦ network-online ¦ a.service,b.service ¦ a.service # first ¦ dev-disk-by\x2dlabel-a.device
    Wants=a@%p.service ¦ "a.service"
    Want=a.service
    WantedBy=multi-user.target
    X-Owner=site
    ConditionPathExists=!/etc/site ¦ |!/etc/site ¦ etc/site ¦ ! /etc/site ¦ %t/site
    ConditionFirstBoot=yes
    ConditionFileExists=/etc/site
    RequiresMountsFor=/var/lib/site /var/log ¦ var/lib
    DefaultDependencies=no ¦ False ¦ none
    StartLimitIntervalSec=0 ¦ 1h 30min ¦ forever
    FailureAction=reboot-force ¦ restart
    Restart=always
    WantsMountsFor=/var`,
  ),
  ...lines(
    SIMPLE,
    "Service",
    String.raw`
    Type=notify ¦ forking ¦ exec ¦ dbus ¦ Oneshot ¦ one-shot ¦ simple # the default
    Restart=always ¦ on-failure ¦ yes ¦ on_failure ¦ never
    RestartSec=10 ¦ 1.5s ¦ 100ms ¦ 5 minutes ¦ 10secs ¦ -1
    TimeoutStartSec=infinity ¦ 0 ¦ 2h30m ¦ none
    RemainAfterExit=yes ¦ True ¦ "yes"
    ExecStart=/bin/false
    ExecStartPre=-/bin/true ¦ true ¦ +-/bin/true ¦ bin/true ¦ ./run.sh ¦ -./run.sh ¦ /usr/bin/ ¦ $HOME/run ¦ /bin/true ; /bin/true
    ExecStartPre=/bin/sh -c 'echo "a b"' ¦ /bin/sh -c 'echo a ¦ /bin/echo it's ¦ /bin/echo "a \" b" ¦ /bin/echo a > /tmp/a
    ExecStartPost=/bin/date +%F ¦ /bin/date +%%F ¦ /bin/date +%Y ¦ /bin/echo 50% ¦ /bin/echo %2F ¦ /bin/echo %D ¦ /bin/echo %n %i %t
    ExecStop=/bin/kill $MAINPID
    Execstop=/bin/true
    Environment=A=1 B=2 ¦ "A=two words" ¦ A="two words" ¦ A=two words ¦ A ¦ "A=1 ¦ A=p%40ss ¦ A=p%%40ss ¦ MY-VAR=1 ¦ export A=1
    EnvironmentFile=-/etc/sysconfig/site ¦ site.env ¦ "/etc/site.env"
    WorkingDirectory=/var/lib ¦ ~ ¦ -/var/site ¦ site ¦ /var/../etc
    User=core ¦ 1000 ¦ core:core
    StandardOutput=journal+console ¦ append:/var/log/a ¦ syslog ¦ console ¦ /var/log/a ¦ file:a.log
    StandardInput=null ¦ none
    KillMode=process ¦ all
    KillSignal=SIGINT ¦ QUIT ¦ 9 ¦ sigterm
    SuccessExitStatus=0 143 SIGKILL ¦ TEMPFAIL ¦ 0,1 ¦ 300
    LimitNOFILE=1048576 ¦ 1024:4096 ¦ infinity ¦ unlimited
    LimitMEMLOCK=64M
    Nice=-20 ¦ 20
    OOMScoreAdjust=-999 ¦ -1001
    UMask=0027 ¦ 0089
    CPUAffinity=0-1 ¦ 0,1 ¦ 0 1 ¦ all
    CPUQuota=150% ¦ 0.5
    CPUWeight=200 ¦ 0
    MemoryMax=512M ¦ 1.5G ¦ 50% ¦ infinity ¦ 512Mi ¦ 1GB ¦ 512m
    TasksMax=infinity ¦ 100 ¦ unlimited
    Slice=system.slice ¦ system
    ProtectSystem=strict ¦ true ¦ read-only
    ProtectHome=read-only ¦ full
    PrivateTmp=true ¦ disconnected
    ReadWritePaths=/var/lib -/run/a ¦ var/lib
    RuntimeDirectory=site ¦ /run/site
    CapabilityBoundingSet=CAP_NET_ADMIN CAP_NET_RAW ¦ ~CAP_SYS_ADMIN
    NotifyAccess=all ¦ yes
    IOSchedulingClass=idle ¦ low
    SyslogLevel=debug ¦ warn
    StartLimitInterval=60
    StartLimitIntervalSec=60
    RestartSteps=3
    After=a.service`,
  ),
  ...lines(
    ONESHOT,
    "Service",
    String.raw`
    ExecStart=/bin/false
    Restart=on-failure ¦ always ¦ on-success
    ExitType=cgroup`,
  ),
  ...lines(
    EMPTY,
    "Service",
    String.raw`
    ExecStart=/bin/true ¦ /bin/true ; /bin/false
    ExecStop=/bin/true
    Type=oneshot`,
  ),
  { base: EMPTY, section: "Service", line: "RemainAfterExit=yes\nExecStop=/bin/true" },
  { base: SIMPLE, section: "Service", line: "ExecStart=\nExecStart=/bin/false" },
  { base: SIMPLE, section: "Service", line: "ExecStart=" },
  { base: SIMPLE, section: "Service", line: "ExecStop=/bin/echo \\\n  --a=1 \\\n  --b=2" },
  { base: SIMPLE, section: "Service", line: "ExecStop=/bin/echo \\ \n  --a=1" },
  { base: SIMPLE, section: "Service", line: "ExecStop=/bin/echo \\\n\n  --a=1" },
  ...lines(SIMPLE, "Install", "WantedBy=multi-user.target\nWantedby=multi-user.target\nAfter=a.service"),
  ...lines(SIMPLE, "X-Site", "Owner=a"),
  ...lines(SIMPLE, "Timer", "OnBootSec=5"),
  ...lines(
    MOUNT,
    "Mount",
    "Options=defaults,prjquota\nType=xfs\nWhere=/var/lib/other\nDirectoryMode=0755 ¦ rwx\nFsType=xfs",
  ),
  ...lines(
    TIMER,
    "Timer",
    String.raw`
    OnCalendar=daily ¦ Weekly ¦ *-*-* 03:00:00 ¦ Mon..Fri 22:30 ¦ Sat,Sun *-*-1..7 4:00 UTC ¦ *:0/15 ¦ *-02~03 ¦ Sun
    OnCalendar=0 3 * * * ¦ *:*/5 ¦ 25:00 ¦ *-13-01 ¦ nightly ¦ every day ¦ 5min
    OnUnitActiveSec=1d ¦ daily
    Unit=other.service ¦ other
    RandomizedDelaySec=30m`,
  ),
  ...lines(
    SOCKET,
    "Socket",
    String.raw`
    ListenStream=/run/site.sock ¦ 8081 ¦ [::1]:8081 ¦ localhost:8081 ¦ 70000 ¦ site.sock
    ListenDatagram=127.0.0.1:514
    SocketMode=0660
    Accept=maybe`,
  ),
  { base: SOCKET, section: "Socket", line: "Accept=yes\nListenDatagram=127.0.0.1:514" },
  ...lines(PATH, "Path", "PathExistsGlob=/etc/site/*.conf\nPathModified=site.conf\nUnit=other.service"),
  ...lines(SLICE, "Slice", "MemoryHigh=2G\nAllowedCPUs=0-1\nExecStart=/bin/true"),
];
