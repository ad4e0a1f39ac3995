const CAUSES: Readonly<Record<string, string>> = {
  EACCES: "permission is denied",
  EDQUOT: "the disk quota is used up",
  EEXIST: "a file is in the way",
  EFBIG: "the file would be larger than this process may write",
  EISDIR: "it is a folder",
  ELOOP: "its links go round in a circle",
  ENAMETOOLONG: "the name is too long",
  ENOENT: "it does not exist",
  ENOSPC: "the disk is full",
  ENOTDIR: "a part of the path is not a folder",
  EPERM: "permission is denied",
  EROFS: "the file system is read-only",
};

/** The operating system's code for a failure, or undefined for any other error. */
export function systemCode(error: unknown): string | undefined {
  return error instanceof Error && "syscall" in error ? (error as NodeJS.ErrnoException).code : undefined;
}

/** Puts a failed system call in words. Any other error is thrown on. */
export function systemCause(error: unknown): string {
  const code = systemCode(error);
  if (code === undefined) throw error;
  return CAUSES[code] ?? `the system reports ${code}`;
}
