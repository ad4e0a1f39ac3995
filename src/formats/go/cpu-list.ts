// Lists of CPUs such as 0-3,8, as k8s.io/utils/cpuset reads and writes them.

/** Go has no such limit, but Linux stops at 8,192 CPUs, and a slip of the finger should not fill the memory. */
const HIGHEST_CPU = 65_535;

/** The CPUs in rising order, or undefined if the text is no list. Go's Atoi takes a plus sign, and -0, but no space. */
export function parseCpuList(text: string): number[] | undefined {
  const isListed = new Uint8Array(HIGHEST_CPU + 1);
  let highest = -1;
  for (const range of text === "" ? [] : text.split(",")) {
    const [, first, last = first] = /^\+?(\d+)(?:-(\+?\d+|-0+))?$/.exec(range) ?? [];
    const [from, to] = [Number(first), Number(last)];
    if (!(from <= to && to <= HIGHEST_CPU)) return undefined;
    isListed.fill(1, from, to + 1);
    highest = Math.max(highest, to);
  }
  return [...isListed.subarray(0, highest + 1).keys()].filter((cpu) => isListed[cpu]);
}

/** The shortest form. */
export function formatCpuList(cpus: Iterable<number>): string {
  const all = new Set(cpus);
  const sorted = [...all].sort((a, b) => a - b);
  const lasts = sorted.filter((cpu) => !all.has(cpu + 1));
  const firsts = sorted.filter((cpu) => !all.has(cpu - 1));
  return firsts.map((first, index) => (first === lasts[index] ? first : `${first}-${lasts[index]}`)).join(",");
}

/** One bit for each CPU, in hexadecimal. */
export function cpuMask(cpus: readonly number[]): string {
  return cpus.reduce((mask, cpu) => mask | (1n << BigInt(cpu)), 0n).toString(16);
}
