import { constants, gunzipSync } from "node:zlib";

function gunzipped(bytes: Buffer): Buffer[] {
  const start = bytes.indexOf(Buffer.from([0x1f, 0x8b, 8]));
  try {
    return start < 0 ? [] : [gunzipSync(bytes.subarray(start), { finishFlush: constants.Z_SYNC_FLUSH })];
  } catch {
    return [];
  }
}

/** Whether `marker` is in the data: plain, percent-escaped, in base64 at any alignment, gzipped, or nested so. */
export function reveals(data: string | Buffer, marker: string, depth = 5): boolean {
  const bytes = Buffer.from(data);
  const text = bytes.toString("latin1");
  if (text.includes(marker)) return true;
  if (depth === 0) return false;
  const unescaped = text.replace(/%([0-9a-f]{2})/gi, (_, hex) => String.fromCharCode(parseInt(hex, 16)));
  const unwrapped = text.replace(/(\r?\n|\\n)[-+]?[ \t]*/g, "");
  const runs = new Set([text, unwrapped].flatMap((form) => form.match(/[A-Za-z0-9+/]{12,}/g) ?? []));
  return [
    ...(unescaped === text ? [] : [Buffer.from(unescaped, "latin1")]),
    ...gunzipped(bytes),
    ...[...runs].flatMap((run) => [0, 1, 2, 3].map((skip) => Buffer.from(run.slice(skip), "base64"))),
  ].some((inner) => reveals(inner, marker, depth - 1));
}
