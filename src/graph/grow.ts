type NumberArray = Int32Array | Float32Array | Float64Array;

/** The array itself if it has `length` entries, or else a copy with room to spare, padded with zeros. */
export function grow<T extends NumberArray>(array: T, length: number): T {
  if (length <= array.length) return array;
  const larger = new (array.constructor as new (length: number) => T)(Math.max(length, 2 * array.length));
  larger.set(array);
  return larger;
}
