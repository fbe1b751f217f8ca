// Indexing where the index has been checked already.

export function at<T>(items: readonly T[], index: number): T {
  const item = items.at(index);
  if (item === undefined) throw new RangeError(`there is no item ${index} of ${items.length}`);
  return item;
}
