/** Runs the writing model, and decodes what it looks at. */
import type { Tools } from '../../features/extractor';
import { keyFramesOf } from '../../features/key-frames';
import { ModelError } from '../../features/kinds';
import { typicalPicture } from '../../features/picture/typical';
import { type GpuRunner, RunError } from '../../models/inference';
import { WritingModel } from '../../models/smolvlm/writing-model';
import type { PreparedModel } from '../../protocol/models';
import { AbortableCalls } from '../../protocol/transport';
import { reasonOf } from '../../scan/files';
import { serveParent } from '../process/child';

/** One step of writing: the next token of each answer. */
export interface WritingStep extends Pick<Tools, 'ffmpeg'> {
  path: string;
  /** Changes whenever the file does. */
  version: string;
  instruction: string;
  answers: readonly number[][];
}

/** The model looks at the most typical of so many, which passes over a title, a fade or a flash. */
const KEY_FRAMES = 5;

const abortable = new AbortableCalls();
let model: WritingModel | undefined;
let gpu: GpuRunner | undefined;

const functions = {
  useGpu() {
    gpu = worker.runOnGpu;
  },
  /** An error loses its class between processes, so the model's own failure comes as a reply. */
  next: (
    prepared: PreparedModel,
    { path, version, ffmpeg, instruction, answers }: WritingStep,
    id?: number,
  ) =>
    abortable.run(id, async (signal): Promise<Float32Array[] | { failure: string }> => {
      const open = async () => typicalPicture(await keyFramesOf(path, { ffmpeg }, KEY_FRAMES));
      try {
        model ??= new WritingModel(prepared, undefined, gpu);
        return await model.next({ key: version, open }, instruction, answers, signal);
      } catch (error) {
        if (error instanceof ModelError || error instanceof RunError) return { failure: error.message };
        throw new Error(reasonOf(error));
      }
    }),
  abort: (id: number) => abortable.abort(id),
};
const worker = serveParent<{ runOnGpu: GpuRunner }>(functions);

export type WriterProcess = typeof functions;
