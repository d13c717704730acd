import type { InferenceSession } from 'onnxruntime-node';
import { ModelError } from '../kinds';
import { type Grid, PATCH, resampling, TRAINED_SIDE } from './grid';

/** From RGB pixels that fill the grid, to the class token and then each patch's token, flat. */
export type Model = (pixels: Uint8Array, grid: Grid) => Promise<Float32Array>;

const OPTIONS: InferenceSession.SessionOptions = {
  // Each core has a process of its own.
  intraOpNumThreads: 1,
  interOpNumThreads: 1,
  // Failures reach the caller as errors.
  logSeverityLevel: 4,
};

export async function loadModel(path: string): Promise<Model> {
  process.env.ORT_DISABLE_TELEMETRY = '1';
  const { InferenceSession, Tensor } = await import('onnxruntime-node').catch(
    blame('ONNX Runtime does not run on this machine'),
  );
  const session = await InferenceSession.create(path, OPTIONS).catch(
    blame(`The model ${path} cannot be loaded`),
  );
  const axis = (side: number) => new Tensor(resampling(side), [side, TRAINED_SIDE]);
  return async (pixels, { columns, rows }) => {
    const inputs = {
      // A copy, since the WebAssembly build of sharp hands out shared memory, which ONNX Runtime refuses.
      pixels: new Tensor('uint8', new Uint8Array(pixels), [rows, PATCH, columns, PATCH * 3]),
      rows: axis(rows),
      columns: axis(columns),
    };
    const { tokens } = await session.run(inputs).catch(blame(`The model ${path} cannot be run`));
    return tokens.data as Float32Array;
  };
}

const blame = (message: string) => (cause: unknown) => {
  throw new ModelError(message, { cause });
};
