import { describeDownload, fetchModel, findModel } from '../engine/model';
import { importedVectors, presetOf } from '../engine/presets';
import { tell } from './messages';
import { type FolderOptions, isFolder } from './options';
import { terminalBar } from './progress';

/** Fetches the model where it has a use. Gives the reason if there is none, unless the user named one. */
export async function provideModel(
  folder: string,
  options: FolderOptions,
  isNeeded: () => Promise<boolean>,
): Promise<string | undefined> {
  // A mistyped folder is refused by the engine, and need not wait for a download.
  if (presetOf(options).models.length === 0 || !isFolder(folder) || importedVectors({ ...options, folder }))
    return undefined;
  const found = await findModel({ modelFolder: options.model });
  if (found.state === 'ready' || (!options.model && !(await isNeeded()))) return undefined;
  const bar = terminalBar('downloading {bar} {percentage}%, {duration_formatted}');
  let announced = false;
  const progress = (done: number, total: number) => {
    if (announced) return bar.update(done);
    announced = true;
    tell(`Downloading the picture model, once: ${describeDownload()}.`);
    bar.start(total, done);
  };
  const model = await fetchModel({ modelFolder: options.model }, { progress });
  bar.stop();
  if (model.state !== 'unavailable') return undefined;
  if (options.model) throw new Error(model.message);
  return model.message;
}
