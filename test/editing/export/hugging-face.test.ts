import { execFile } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, it } from 'vitest';
import { drawPicture } from '../../fixtures/pictures';
import { workspace } from '../../fixtures/workspace';

const PYTHON = join(
  process.env.DATASETS_VENV ?? join(homedir(), '.cache/captionwalk-ci/datasets'),
  'bin/python',
);
const CAPTIONS = {
  'train/a': 'ohwx, fox, snow',
  'train/b': 'An owl sits on a branch, and looks at the moon.',
  'test/c': 'A heron stands in the reeds. heron, "grey", 2019',
  'validation/d': '青空, sky',
};

async function folderOf(captions: Record<string, string>, more = {}) {
  const picture = await drawPicture('sun', 1);
  const files = Object.entries(captions).flatMap(([stem, text]) => [
    [`${stem}.png`, picture],
    [`${stem}.txt`, text],
  ]);
  const space = workspace({ ...Object.fromEntries(files), ...more });
  return { ...space, engine: space.open({ captionsOnly: true }) };
}

/** Runs a call of `load_dataset`, decodes every picture, and gives the texts of each split. */
async function load(root: string, call: string): Promise<Record<string, string[]>> {
  const program = `import datasets, json
splits = ${call}
print(json.dumps({name: sorted(row["text"] for row in rows if row["image"].size) for name, rows in splits.items()}))`;
  const env = { ...process.env, HF_HOME: join(root, 'hf'), HF_HUB_OFFLINE: '1', HF_DATASETS_OFFLINE: '1' };
  return JSON.parse((await promisify(execFile)(PYTHON, ['-c', program], { cwd: root, env })).stdout);
}

const recipes =
  readFileSync('docs/reference/export.md', 'utf8').match(/^datasets\.load_dataset\(.*$/gm) ?? [];
const [whole, bySplit] = recipes.map((call) => call.replace('photos', 'folder'));

describe.skipIf(!existsSync(PYTHON))(
  "the manual's recipe, in the real datasets",
  { timeout: 120_000 },
  () => {
    it.each(['jsonl', 'csv'])(
      'loads a %s table over split folders, such names and a clip',
      async (format) => {
        const captions = { ...CAPTIONS, steam_train_01: 'train, smoke' };
        const { root, folder, engine } = await folderOf(captions, {
          'train/run.mp4': 'clip',
          'train/run.txt': 'dog',
        });
        await engine.export({ format, out: folder });
        expect(await load(root, whole)).toEqual({ train: Object.values(captions).sort() });
      },
    );

    it('keeps the splits with a table in each', async () => {
      const { root, at, engine } = await folderOf(CAPTIONS);
      for (const split of ['train', 'test', 'validation'])
        await engine.export({ format: 'jsonl', out: at(split) });
      expect(await load(root, bySplit)).toEqual({
        train: [CAPTIONS['train/b'], CAPTIONS['train/a']],
        test: [CAPTIONS['test/c']],
        validation: [CAPTIONS['validation/d']],
      });
    });
  },
);

it('an export says what it left out of a metadata table, and how to load it', async () => {
  const { folder, at, engine } = await folderOf(CAPTIONS, { 'run.mp4': 'clip' });
  expect(await engine.export({ format: 'jsonl', out: folder })).toMatchObject({
    items: 4,
    refused: [],
    notes: [expect.stringContaining('Left out run.mp4'), expect.stringContaining('data_files')],
  });
  expect(await engine.export({ format: 'jsonl', out: at('all.jsonl') })).toMatchObject({
    items: 5,
    refused: [],
  });
});
