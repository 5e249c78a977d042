/** Gives the result of `work`, with its time as `ms`. */
export async function timed(work) {
  const startMs = performance.now();
  const result = await work();
  return { ...result, ms: performance.now() - startMs };
}

export function percentile(values, share) {
  return Float64Array.from(values).sort()[Math.ceil(values.length * share) - 1] ?? NaN;
}

export function median(values) {
  return percentile(values, 0.5);
}

export async function repeat(times, measure) {
  const results = [];
  while (results.length < times) {
    results.push(await measure(results.length));
  }
  return results;
}
