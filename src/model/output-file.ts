export interface OutputFile {
  /** Relative to the output folder, with forward slashes. */
  readonly path: string;
  readonly content: string | Buffer;
  /** Holds a secret, so only its owner may read it. */
  readonly secret?: boolean;
}
