import { decodeWithAlpha, thumbnail } from '../../features/decode/index';
import type { Tools } from '../../features/extractor';
import { extractorFor } from '../../features/index';
import { keyFrameFiles } from '../../features/key-frames';
import { type Features, ModelError, NoFfmpeg } from '../../features/kinds';
import { readPicture } from '../../features/picture/index';
import { normalise } from '../../math/index';
import { type GpuRunner, type InferenceOptions, InferenceService, RunError } from '../../models/inference';
import { poolTokenEmbeddings } from '../../models/siglip2/text';
import type { PreparedModel } from '../../protocol/models';
import { AbortableCalls } from '../../protocol/transport';
import { reasonOf } from '../../scan/files';
import { serveParent } from '../process/child';
import { contentOf, digestOf } from './content-key';

export type Extraction =
  { content: string; description?: Features } | { fault: string; needsFfmpeg?: boolean };

export type ExtractionTools = Omit<Tools, 'embed'> & { model?: PreparedModel };

const inference = new InferenceService();
const abortable = new AbortableCalls();

const isModelFault = (error: unknown): boolean => error instanceof ModelError || error instanceof RunError;

/** A file that was moved or copied is known by its content, and is not decoded again. */
async function extract(
  path: string,
  { model, ...tools }: ExtractionTools,
  options: InferenceOptions,
): Promise<Extraction> {
  const embed: Tools['embed'] = model && ((picture) => inference.infer(model, picture, options));
  try {
    const { content, bytes } = await contentOf(path);
    if (await indexer.knows(content)) return { content };
    return {
      content,
      description: await (await extractorFor(path)).describe(path, { ...tools, embed }, bytes),
    };
  } catch (error) {
    if (error instanceof ModelError && model) await indexer.modelFailed(model, error.message);
    return { fault: reasonOf(error), ...(error instanceof NoFfmpeg && { needsFfmpeg: true }) };
  }
}

/** The meaning of a picture, or the mean of a clip's key frames. It rejects only where the model is at fault. */
async function embedFile(
  path: string,
  { model, ...tools }: Tools & { model: PreparedModel },
  urgent: boolean,
) {
  const embed: Tools['embed'] = async (picture) => ({
    picture: await inference.infer(model, picture, { urgent }),
  });
  try {
    const { content, bytes } = await contentOf(path);
    const { picture } = await (await extractorFor(path)).describe(path, { ...tools, embed }, bytes);
    return { content, meaning: picture && normalise(picture) };
  } catch (error) {
    if (isModelFault(error)) throw error;
    return undefined;
  }
}

/** The meaning of a text, or why the model refuses it. */
function embedText(model: PreparedModel, text: string, urgent: boolean, id?: number) {
  return abortable.run(id, (signal) =>
    inference.infer<Float32Array>(model, text, { urgent, signal }).catch((error: Error) => {
      if (isModelFault(error)) throw error;
      return error.message;
    }),
  );
}

const functions = {
  useGpu() {
    inference.gpu = indexer.runOnGpu;
  },
  embedFile,
  embedText,
  poolTokenEmbeddings,
  extract: (path: string, tools: ExtractionTools, urgent: boolean, id?: number) =>
    abortable.run(id, (signal) => extract(path, tools, { urgent, signal })),
  abort: (id: number) => abortable.abort(id),

  /** Of an item's file, or of a larger thumbnail. */
  shrink: async (source: string | Uint8Array, size: number, tools: Tools) =>
    typeof source === 'string'
      ? (await extractorFor(source)).thumbnail(source, size, tools)
      : thumbnail(source, size),

  listen: async (path: string, start: number, seconds: number, tools: Tools) =>
    (await extractorFor(path)).listen?.(path, start, seconds, tools),

  frame: async (path: string, at: number, size: number, tools: Tools) =>
    (await extractorFor(path)).frame?.(path, at, size, tools),

  miniature: async (path: string, side: number) =>
    decodeWithAlpha(await readPicture(path), { width: side, height: side }),

  keyFrameFiles,
  digestOf,
};

const indexer = serveParent<{
  knows(content: string): boolean;
  modelFailed(model: PreparedModel, message: string): void;
  runOnGpu: GpuRunner;
}>(functions);

export type ExtractorProcess = typeof functions;
