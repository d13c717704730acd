import type { ByteSource } from '../file-bytes';
import type { Linear } from './linear';

interface TensorHeader {
  dtype: string;
  shape: number[];
  data_offsets: [start: number, end: number];
}

const LENGTH_BYTES = 8;
const VALUE_BYTES: Record<string, number> = { F32: 4, BF16: 2 };

/** The float32 and bfloat16 tensors of a file in the format of https://github.com/huggingface/safetensors. */
export class Safetensors {
  readonly #entries: Map<string, TensorHeader>;
  readonly #start: number;

  constructor(private readonly file: ByteSource) {
    this.#start = LENGTH_BYTES + Number(Buffer.from(file.subarray(0, LENGTH_BYTES)).readBigUInt64LE());
    if (this.#start > file.length) throw new Error('The header is cut short');
    const header = new TextDecoder().decode(file.subarray(LENGTH_BYTES, this.#start));
    this.#entries = new Map(Object.entries(JSON.parse(header)));
  }

  shape(name: string): number[] | undefined {
    return this.#entries.get(name)?.shape;
  }

  /** A copy, which the caller may change, of the whole tensor or of `rows` rows from `first` on. */
  read(name: string, shape: number[], first = 0, rows = shape[0]): Float32Array {
    const entry = this.#entries.get(name);
    if (!entry || !VALUE_BYTES[entry.dtype] || `${entry.shape}` !== `${shape}`)
      throw new Error(`No ${name} of shape ${shape}`);
    const [start, end] = entry.data_offsets.map((offset) => this.#start + offset);
    const rowBytes = shape.slice(1).reduce((size, side) => size * side, VALUE_BYTES[entry.dtype]);
    if (end > this.file.length || end - start !== shape[0] * rowBytes)
      throw new Error(`${name} is cut short`);
    const bytes = this.file.subarray(start + first * rowBytes, start + (first + rows) * rowBytes);
    const { buffer } = new Uint8Array(bytes);
    return entry.dtype === 'F32' ? new Float32Array(buffer) : widen(new Uint16Array(buffer));
  }

  linear(name: string, shape: number[]): Linear {
    return { weights: this.read(`${name}.weight`, shape), bias: this.read(`${name}.bias`, [shape[0]]) };
  }
}

/** A bfloat16 is the upper half of a float32. */
function widen(halves: Uint16Array): Float32Array {
  const bits = new Uint32Array(halves.length);
  for (let at = 0; at < halves.length; at++) bits[at] = halves[at] << 16;
  return new Float32Array(bits.buffer);
}
