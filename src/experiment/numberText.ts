/** As short as possible, in a form that can be typed back: 0.25, 1e-4, 2048. */
export function typed(value: number, digits = 4): string {
  if (Number.isInteger(value) && Math.abs(value) < 1e10) return String(value);
  const rounded = Number(value.toPrecision(digits));
  const size = Math.abs(rounded);
  return size < 0.01 || size >= 1e6 ? rounded.toExponential().replace('e+', 'e') : String(rounded);
}

/** Each value as `typed` writes it, with as many more digits as it takes to tell them apart. */
export function typedApart(values: number[], digits = 4): string[] {
  const texts = values.map((value) => typed(value, digits));
  return new Set(texts).size < new Set(values).size ? typedApart(values, digits + 1) : texts;
}
