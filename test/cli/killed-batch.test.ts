import { once } from 'node:events';
import { watch } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sandbox } from './run-cli';

const { root, startGroup, run, json, makeFolder, textsIn } = sandbox();
const COUNT = 2000;

test.skipIf(process.platform === 'win32')(
  'a batch that is killed leaves each file old or new, and the next runs tidy up and undo it',
  async () => {
    await makeFolder(
      'many',
      Array.from({ length: COUNT }, (_, index) => `fox, number ${index}\n`),
    );
    const before = textsIn('many');

    const child = startGroup('edit', 'many', '--rename', 'fox=vixen');
    const watcher = watch(join(root, 'many'), (_, name) => {
      if (!name?.endsWith('.txt') || !child.pid) return;
      watcher.close();
      process.kill(-child.pid, 'SIGKILL');
    });
    expect(await once(child, 'close')).toEqual([null, 'SIGKILL']);

    const left = textsIn('many');
    const changed = Object.keys(before).filter((name) => left[name] !== before[name]);
    for (const name of changed) expect(left[name]).toBe(before[name].replace('fox', 'vixen'));
    expect(changed.length).toBeGreaterThan(0);
    expect(changed.length).toBeLessThan(COUNT);

    await run(['captions', 'many', '0.png']);
    expect(Object.keys(textsIn('many'))).toEqual(Object.keys(before));
    expect((await json(['undo', 'many'])).rows).toHaveLength(changed.length);
    expect(textsIn('many')).toEqual(before);
  },
  120_000,
);
