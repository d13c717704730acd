import type { Linear } from './linear';

interface TensorHeader {
  dtype: string;
  shape: number[];
  data_offsets: [start: number, end: number];
}

const LENGTH_BYTES = 8;

/** The 32-bit tensors of a file in the format of https://github.com/huggingface/safetensors. */
export class Safetensors {
  readonly #entries: Map<string, TensorHeader>;
  readonly #data: Uint8Array;

  constructor(file: Uint8Array) {
    const end =
      LENGTH_BYTES + Number(new DataView(file.buffer, file.byteOffset, file.length).getBigUint64(0, true));
    if (end > file.length) throw new Error('The header is cut short');
    this.#entries = new Map(
      Object.entries(JSON.parse(new TextDecoder().decode(file.subarray(LENGTH_BYTES, end)))),
    );
    this.#data = file.subarray(end);
  }

  shape(name: string): number[] | undefined {
    return this.#entries.get(name)?.shape;
  }

  /** A copy, which the caller may change. */
  read(name: string, shape: number[]): Float32Array {
    const entry = this.#entries.get(name);
    if (entry?.dtype !== 'F32' || `${entry.shape}` !== `${shape}`)
      throw new Error(`No ${name} of shape ${shape}`);
    const values = new Float32Array(new Uint8Array(this.#data.subarray(...entry.data_offsets)).buffer);
    if (values.length !== shape.reduce((size, side) => size * side)) throw new Error(`${name} is cut short`);
    return values;
  }

  linear(name: string, shape: number[]): Linear {
    return { weights: this.read(`${name}.weight`, shape), bias: this.read(`${name}.bias`, [shape[0]]) };
  }
}
