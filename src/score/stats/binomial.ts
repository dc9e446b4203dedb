/** The chance of at most `k` hits in `n` tries. Terms are summed from their logarithms, so tiny tails keep their digits. */
export function binomialAtMost(k: number, n: number, p: number): number {
  if (k < 0) return 0;
  if (k >= n || p <= 0) return 1;
  if (p >= 1) return 0;
  const logOdds = Math.log(p) - Math.log1p(-p);
  let logTerm = n * Math.log1p(-p);
  let total = Math.exp(logTerm);
  for (let hits = 1; hits <= k; hits++) {
    logTerm += Math.log((n - hits + 1) / hits) + logOdds;
    total += Math.exp(logTerm);
  }
  return Math.min(1, total);
}

export function binomialAtLeast(k: number, n: number, p: number): number {
  return binomialAtMost(n - k, n, 1 - p);
}

/** Bisects for the point between `inside` and `outside` at which `holds` stops being true. */
export function boundary(inside: number, outside: number, holds: (point: number) => boolean): number {
  for (let step = 0; step < 60; step++) {
    const middle = (inside + outside) / 2;
    if (holds(middle)) inside = middle;
    else outside = middle;
  }
  return inside;
}
