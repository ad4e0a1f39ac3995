// machineconfig.json.gz: despite its name, base64 text, as upstream's compressAndEncode makes it for a ConfigMap.
import { gzipSync } from "node:zlib";
import { toJson } from "../../formats/go/json";
import type { Value } from "../../formats/go/value";
import type { MachineConfig } from "../../model/machine-config";

/** Deflate, with no name, no time and an unknown system. */
const GZIP_HEADER = Buffer.from("1f8b08000000000000ff", "hex");
const GZIP_TRAILER_BYTES = 8;
const LONGEST_BLOCK = 0xffff;

/** What zlib compresses to depends on its version and on the processor, so the blocks are stored as they are. */
function reproducibleGzip(data: Buffer): Buffer {
  const parts: Buffer[] = [GZIP_HEADER];
  for (let start = 0; start < data.length; start += LONGEST_BLOCK) {
    const block = data.subarray(start, start + LONGEST_BLOCK);
    const header = Buffer.alloc(5);
    header.writeUInt8(start + block.length === data.length ? 1 : 0);
    header.writeUInt16LE(block.length, 1);
    header.writeUInt16LE(block.length ^ 0xffff, 3);
    parts.push(header, block);
  }
  const checksumAndLength = gzipSync(data, { level: 0 }).subarray(-GZIP_TRAILER_BYTES);
  return Buffer.concat([...parts, checksumAndLength]);
}

export function packedConfig(config: MachineConfig): string {
  return reproducibleGzip(Buffer.from(toJson(config as unknown as Value))).toString("base64");
}
