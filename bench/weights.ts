import { fetchModel } from '../src/engine/model';
import { copiesOf } from '../src/models/cache';
import { entryOf, type ModelId } from '../src/models/registry';

/** The paths of a model's published files, weights first, for a benchmark that builds or loads the model itself. */
export function findFiles(id: ModelId): string[] {
  const entry = entryOf(id);
  const paths = entry.files.map((file) => copiesOf(entry, file)[0]);
  if (!paths.every(Boolean))
    throw new Error("The model's weights are missing: index any folder once to download them.");
  return paths;
}

export async function readyModel(id: ModelId) {
  const found = await fetchModel(id);
  if (found.state !== 'ready') throw new Error(`The model cannot serve: ${JSON.stringify(found)}`);
  return found.model;
}
