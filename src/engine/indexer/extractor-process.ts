import { readFile } from 'node:fs/promises';
import { decodeWithAlpha, thumbnail } from '../../features/decode/index';
import type { Tools } from '../../features/extractor';
import { extractorFor } from '../../features/index';
import { type Features, ModelError, NoFfmpeg } from '../../features/kinds';
import { type InferenceOptions, InferenceService } from '../../models/inference';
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

const functions = {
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
    decodeWithAlpha(await readFile(path), { width: side, height: side }),

  digestOf,
};

const indexer = serveParent<{
  knows(content: string): boolean;
  modelFailed(model: PreparedModel, message: string): void;
}>(functions);

export type ExtractorProcess = typeof functions;
