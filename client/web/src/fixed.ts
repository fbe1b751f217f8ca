// The server's fixed-point arithmetic. Animation rounds as the server does, so that a clip wraps,
// and fires its events, on the same tick for everyone.

/** A whole count of 60,000ths. */
export type Fixed = number;

export const one: Fixed = 60_000;

/** a * b / c to the nearest whole number, halves away from zero. Zero where c is. */
export function scaled(a: number, b: number, c: number): number {
  if (c === 0) return 0;
  const sign = Math.sign(a) * Math.sign(b) * Math.sign(c);
  const divisor = Math.abs(c);
  const half = Math.floor(divisor / 2);
  const dividend = Math.abs(a * b) + half;
  const quotient = Number.isSafeInteger(dividend)
    ? (dividend - (dividend % divisor)) / divisor
    : Number((BigInt(Math.abs(a)) * BigInt(Math.abs(b)) + BigInt(half)) / BigInt(divisor));
  return quotient === 0 ? 0 : sign * Math.min(quotient, 2 ** 63);
}

export const times = (a: Fixed, b: Fixed): Fixed => scaled(a, b, one);
export const over = (a: Fixed, b: Fixed): Fixed => scaled(a, one, b);

/** From 0 up to but not including `period`. */
export const wrap = (value: number, period: number): number => ((value % period) + period) % period;

export function clamp<T extends number | bigint>(value: T, low: T, high: T): T {
  return value < low ? low : value > high ? high : value;
}
