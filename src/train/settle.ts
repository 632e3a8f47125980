/** `Promise.all`, but it fails only once nothing is still at work, so that the caller can clean up. */
export async function settle<const T extends readonly unknown[]>(
  work: T,
): Promise<{ -readonly [Index in keyof T]: Awaited<T[Index]> }> {
  await Promise.allSettled(work);
  return Promise.all(work);
}
