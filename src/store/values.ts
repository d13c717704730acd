/**
 * A stored value is: the length of its JSON outline (4 bytes), the outline, its typed arrays' bytes.
 * lmdb's own encoder renames `__proto__` keys, and what `v8.serialize` writes in the editor's V8
 * need not be readable in the command line's.
 */

const ARRAY_TYPES = {
  Float32Array,
  Float64Array,
  Int8Array,
  Int16Array,
  Int32Array,
  Uint8Array,
  Uint16Array,
  Uint32Array,
};
type ArrayType = keyof typeof ARRAY_TYPES;
const ARRAY_NAMES = Object.keys(ARRAY_TYPES) as ArrayType[];
const HEADER_BYTES = 4;
/** Arrays start at multiples of this, so that a reader can use them where they lie. */
const ALIGNMENT = 8;

type JsonOutline = string | number | boolean | null | Tagged | { [key: string]: JsonOutline };
type Tagged =
  | ['undefined']
  | ['number', string]
  | ['Array' | 'Set' | 'Map', JsonOutline[]]
  | [ArrayType | 'Buffer', start: number, end: number];

export const encodeValue = (value: unknown): Buffer => Buffer.concat(encodeParts(value));

const paddingAfter = (length: number) => -length & (ALIGNMENT - 1);

/** The pieces of an encoded value, in order. Its typed arrays are among them, not copied. */
export function encodeParts(value: unknown): Uint8Array[] {
  const arrays: Uint8Array[] = [];
  let end = 0;

  function outline(part: unknown): JsonOutline {
    if (part === undefined) return ['undefined'];
    if (part === null || typeof part === 'string' || typeof part === 'boolean') return part;
    if (typeof part === 'number') return Number.isFinite(part) ? part : ['number', String(part)];
    if (Array.isArray(part)) return ['Array', Array.from(part, outline)];
    if (part instanceof Map) return ['Map', Array.from(part, outline)];
    if (part instanceof Set) return ['Set', Array.from(part, outline)];
    if (ArrayBuffer.isView(part)) {
      const type = ARRAY_NAMES.find((name) => part instanceof ARRAY_TYPES[name]);
      if (type) {
        const padding = new Uint8Array(paddingAfter(end));
        arrays.push(padding, new Uint8Array(part.buffer, part.byteOffset, part.byteLength));
        end += padding.length + part.byteLength;
        return [Buffer.isBuffer(part) ? 'Buffer' : type, end - part.byteLength, end];
      }
    }
    const kind = Object.prototype.toString.call(part);
    if (kind !== '[object Object]') throw new TypeError(`The store holds plain data, not ${kind}.`);
    return mapFields(part as Record<string, unknown>, outline);
  }

  const json = Buffer.from(JSON.stringify(outline(value)));
  const header = Buffer.alloc(HEADER_BYTES);
  const spaces = Buffer.alloc(end > 0 ? paddingAfter(HEADER_BYTES + json.length) : 0, ' ');
  header.writeUInt32LE(json.length + spaces.length);
  return [header, json, spaces, ...arrays];
}

/** The result shares no memory with `bytes`. */
export const decodeValue = (bytes: Buffer): unknown => decode(bytes, (span) => new Uint8Array(span));

/** The result's typed arrays are views of `bytes`, which must start at a multiple of eight. */
export const decodeInPlace = (bytes: Buffer): unknown => decode(bytes, (span) => span);

function decode(bytes: Buffer, memoryFor: (span: Uint8Array) => Uint8Array): unknown {
  const arraysStart = HEADER_BYTES + bytes.readUInt32LE(0);

  function fill(part: JsonOutline): unknown {
    if (part === null || typeof part !== 'object') return part;
    if (!Array.isArray(part)) return mapFields(part, fill);
    switch (part[0]) {
      case 'undefined':
        return undefined;
      case 'number':
        return Number(part[1]);
      case 'Array':
        return part[1].map(fill);
      case 'Set':
        return new Set(part[1].map(fill));
      case 'Map':
        return new Map(part[1].map(fill) as [unknown, unknown][]);
      default: {
        const span = bytes.subarray(arraysStart + part[1], arraysStart + part[2]);
        const { buffer, byteOffset, length } = memoryFor(span);
        if (part[0] === 'Buffer') return Buffer.from(buffer, byteOffset, length);
        const Type = ARRAY_TYPES[part[0]];
        return new Type(buffer as ArrayBuffer, byteOffset, length / Type.BYTES_PER_ELEMENT);
      }
    }
  }

  return fill(JSON.parse(bytes.toString('utf8', HEADER_BYTES, arraysStart)));
}

function mapFields<A, B>(record: Record<string, A>, convert: (field: A) => B): Record<string, B> {
  // A copy keeps the object's layout, which is quick, and has a key named `__proto__` as its own.
  const fields: Record<string, A | B> = { ...record };
  for (const key of Object.keys(record)) fields[key] = convert(record[key]);
  return fields as Record<string, B>;
}
