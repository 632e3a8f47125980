/** Groups in the order of their first members. (`Map.groupBy` needs Node 21.) */
export function groupBy<T>(items: T[], keyOf: (item: T) => string): T[][] {
  const keys = items.map(keyOf);
  return [...new Set(keys)].map((key) => items.filter((_, k) => keys[k] === key));
}
