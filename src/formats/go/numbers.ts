/** The number with the fewest digits that stands for the same float32, which is how Go prints one. */
export function shortestFloat32(value: number): number {
  const single = Math.fround(value);
  for (let digits = 1; digits <= 9; digits++) {
    const candidate = roundHalfToEven(single, digits);
    if (Math.fround(candidate) === single) return candidate;
  }
  return single;
}

function roundHalfToEven(value: number, digits: number): number {
  const longer = value.toExponential(digits);
  return Number(
    Number(longer) === value && /[02468]\.?5e/.test(longer) ? longer.replace("5e", "e") : value.toPrecision(digits),
  );
}

/** A finite number as `strconv.FormatFloat(value, 'g', -1, 64)` writes it. */
export function formatFloat(value: number): string {
  if (Object.is(value, -0)) return "-0";
  const [digits, power] = value.toExponential().split("e");
  const exponent = Number(power);
  if (exponent >= -4 && exponent < 6) return String(value);
  return `${digits}e${exponent < 0 ? "-" : "+"}${String(Math.abs(exponent)).padStart(2, "0")}`;
}

/** Whether Go can hold an integer in an int64 or a uint64. Beyond that it falls back to a float. */
export function fitsIn64Bits(integer: bigint): boolean {
  return integer >= -(2n ** 63n) && integer < 2n ** 64n;
}
