/** Downloads a model for a command, after stating its size. */

import { describeDownload, fetchModel, findModel, type ModelId, preparedModel } from '../engine/model';
import { presetOf } from '../engine/presets';
import type { FolderOptions } from './options';
import { tell, terminalBar } from './output';

export function fetchWithBar(id: ModelId) {
  const bar = terminalBar('downloading {bar} {percentage}%, {duration_formatted}');
  const { title, source } = describeDownload(id);
  let announced = false;
  const progress = (done: number, total: number) => {
    if (announced) return bar.update(done);
    announced = true;
    tell(`Downloading the ${title}, once: ${source}.`);
    bar.start(total, done);
  };
  return fetchModel(id, { progress }).finally(() => bar.stop());
}

/**
 * Gets the preset's writing model, for a command that is about to write a sentence with it. An open engine finds it
 * by itself afterwards. Resolves to why it is not to be had, if the preset has one.
 */
export async function fetchWriter(options: FolderOptions): Promise<string | undefined> {
  const { writingModel: id } = presetOf(options);
  const { model: modelFolder } = options;
  if (!id || options.server || preparedModel(id, { modelFolder })) return undefined;
  const found = await (modelFolder ? findModel(id, { modelFolder }) : fetchWithBar(id));
  if (found.state === 'absent')
    return `The writing model is not in ${modelFolder}, and nothing is downloaded with --model.`;
  return found.state === 'unavailable' ? found.message : undefined;
}
