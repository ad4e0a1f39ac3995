/** The pullspec for each role. An image that is absent and not needed is the empty string. */
export interface Images extends OsImages {
  readonly machineConfigOperator: string;
  readonly pod: string;
  readonly keepalived: string;
  readonly coredns: string;
  readonly haproxy: string;
  readonly baremetalRuntimeCfg: string;
  readonly kubeRbacProxy: string;
  readonly dockerRegistry: string;
}

export interface OsImages {
  readonly os: string;
  readonly osExtensions: string;
}
