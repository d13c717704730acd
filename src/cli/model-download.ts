import { describeDownload, fetchModel } from '../engine/model';
import { tell } from './messages';
import { type FolderOptions, isFolder } from './options';
import { terminalBar } from './progress';

/** Fetches the model where the preset uses it. Gives the reason if there is none, unless the user named one. */
export async function provideModel(folder: string, options: FolderOptions): Promise<string | undefined> {
  // A mistyped folder is refused by the engine, and need not wait for a download.
  if (options.preset !== 'default' || !isFolder(folder)) return undefined;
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
