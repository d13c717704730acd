import { describeDownload, fetchModel, findModel, type ModelId } from '../engine/model';
import { importedVectors, presetOf } from '../engine/presets';
import { tell } from './messages';
import { type FolderOptions, isFolder } from './options';
import { terminalBar } from './progress';

/** Fetches the preset's models where they have a use. Says why one is missing, unless the user named its folder. */
export async function provideModel(
  folder: string,
  options: FolderOptions,
  isNeeded: () => Promise<boolean>,
): Promise<string | undefined> {
  const { models } = presetOf(options);
  // A mistyped folder is refused by the engine, and need not wait for a download.
  if (models.length === 0 || !isFolder(folder) || importedVectors({ ...options, folder })) return undefined;
  for (const id of models) {
    let found = await findModel(id, { modelFolder: options.model });
    if (found.state === 'ready') continue;
    if (!options.model && !(await isNeeded())) return undefined;
    if (found.state === 'absent') found = await fetchWithBar(id);
    if (found.state !== 'unavailable') continue;
    if (options.model) throw new Error(found.message);
    return found.message;
  }
  return undefined;
}

function fetchWithBar(id: ModelId) {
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
