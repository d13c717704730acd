import { offerUndo, record } from '../editing/undo';
import { inform } from '../notify';
import { type CollectionFolder, nameOf, rulesAround } from './folder';

/** Turns the starter words off for a folder and all below it, or on again. */
export async function toggleStarterWords(folder: CollectionFolder): Promise<void> {
  const { collection, directory } = folder;
  const off = (await rulesAround(folder)).findLast(({ starterWords }) => starterWords === false);
  const owner = { collection, directory: off?.directory ?? directory };
  if (owner.directory !== directory) {
    const question = `Starter words are off for all of ${nameOf(owner)}. Turn them on there?`;
    if (!(await inform(question, 'Turn On'))) return;
  }
  const rules = { starterWords: off !== undefined };
  const batch = await record(collection, () => collection.engine.setRules(owner.directory, rules));
  const outcome = off ? 'are suggested again' : 'are no longer suggested';
  offerUndo(`Starter words ${outcome} in ${nameOf(owner)}.`, collection, batch);
}
