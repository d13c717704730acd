import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { scoreFolds } from './sound-folds';

/** ESC-10 (Piczak, 2015), from `esc10/` in the data directory. Validation leaves the third fold out. */
export async function esc10({ data, split }: { data: string; split: 'test' | 'validation' }): Promise<void> {
  const [, ...rows] = readFileSync(join(data, 'esc10', 'labels.tsv'), 'utf8')
    .trim()
    .split(/\r?\n/);
  const sounds = rows
    .map((row) => row.split('\t'))
    .filter(([, fold]) => split === 'test' || fold !== '3')
    .map(([file, fold, keyword]) => ({
      file,
      path: join(data, 'esc10', 'clips', file),
      fold: `Fold ${fold}`,
      keywords: [keyword],
    }));
  await scoreFolds('esc10', `ESC-10, ${split} split`, sounds);
}
