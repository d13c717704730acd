/** Makes the starter words' meanings with the word model. Run it after changing words.tsv, the prompt or the model. */
import { hash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { encodeMeaning } from '../src/collection/meaning-table';
import { fetchModel } from '../src/engine/model';
import { starterFile } from '../src/engine/starter-words/index';
import { InferenceService } from '../src/models/inference';
import { entryOf } from '../src/models/registry';
import { promptFor } from '../src/suggest/new-words/index';
import { parseStarterList } from '../src/suggest/new-words/starter-list';

const MODEL = 'siglip2-base';

const prompts = () =>
  parseStarterList(readFileSync(starterFile('words.tsv'), 'utf8')).map(({ text, gloss }) =>
    promptFor(gloss ?? text),
  );

/** A hash of all that the meanings are made from, by which a test tells that they are out of date. */
export const sourceHash = () => `${hash('sha256', [entryOf(MODEL).cacheKey, ...prompts()].join('\n'))}\n`;

async function writeMeanings(): Promise<void> {
  const found = await fetchModel(MODEL);
  if (found.state !== 'ready') throw new Error(`There is no word model: ${JSON.stringify(found)}`);
  const inference = new InferenceService();
  const rows: Int8Array[] = [];
  for (const prompt of prompts()) rows.push(encodeMeaning(await inference.infer(found.model, prompt)));
  writeFileSync(starterFile('meanings.bin'), Buffer.concat(rows.map(({ buffer }) => new Uint8Array(buffer))));
  writeFileSync(starterFile('source.sha256'), sourceHash());
}

if (require.main === module) void writeMeanings();
