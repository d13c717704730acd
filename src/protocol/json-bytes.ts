/** JSON as UTF-8, which a thread or the editor hands on without looking inside. */

export const toBytes = (value: unknown): Uint8Array => new TextEncoder().encode(JSON.stringify(value));

/** No bytes stand for `undefined`, which JSON lacks. */
export const fromBytes = (bytes: Uint8Array): unknown =>
  bytes.length === 0 ? undefined : JSON.parse(new TextDecoder().decode(bytes));

/** An argument that was left undefined has become null. */
export const argumentsFrom = (bytes: Uint8Array): unknown[] =>
  (fromBytes(bytes) as unknown[]).map((argument) => argument ?? undefined);
