import { once } from 'node:events';
import { readdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { buildSync } from 'esbuild';
import { describe, expect, test } from 'vitest';
import { descendants } from '../editor/rig/processes';
import { drawPicture, makeCollection } from '../fixtures/pictures';
import { workspace } from '../fixtures/workspace';
import { start } from '../store/program';
import { running, survivors, until } from './victims';

const CLI = resolve('dist/cli.js');

describe.skipIf(process.platform === 'win32')('after a kill', () => {
  test('while indexing, no process is left, and the next run goes on from there', async () => {
    const space = workspace();
    for (let n = 0; n < 60; n++) space.write(`${n}.png`, await drawPicture('sun', n));
    const options = JSON.stringify({ folder: space.folder, store: space.store, preset: 'offline' });
    const { child } = start([
      '-e',
      `require('./dist/library').openEngine(${options}, { status: ({ done }) => done && console.log(done) })`,
    ]);
    const done = Number.parseInt(await once(child.stdout, 'data'), 10);
    const started = descendants(child.pid).map(({ pid }) => pid);
    child.kill('SIGKILL');
    expect(started.length).toBeGreaterThan(1);
    await until(() => expect(survivors(started)).toEqual([]));

    const engine = space.open();
    const { items, total } = await engine.settled();
    expect(items).toBe(60);
    expect(total).toBeLessThanOrEqual(60 - done);
    expect(await engine.problems()).toEqual([]);
    expect(readdirSync(space.folder)).toHaveLength(60);
  });

  test('of its parent, an analyst ends in the middle of its computing', async () => {
    const { root } = workspace();
    writeFileSync(join(root, 'package.json'), JSON.stringify({ imports: { '#dist/*': './*.js' } }));
    const bundle = (name, code) =>
      buildSync({
        stdin: {
          contents: `import * as child from './src/engine/process/child'; ${code}`,
          resolveDir: resolve('.'),
        },
        outfile: join(root, `${name}.js`),
        bundle: true,
        platform: 'node',
      });
    bundle(
      'analyst',
      'child.serveParent({ begin() { setTimeout(() => { for (const end = Date.now() + 60e3; Date.now() < end; ); }); } })',
    );
    bundle('parent', `child.startChild('analyst').call.begin().then(() => setTimeout(console.log, 100))`);
    const { child } = start([join(root, 'parent.js')]);
    await once(child.stdout, 'data');
    const analysts = running('analyst', child.pid);
    expect(analysts).toHaveLength(1);
    child.kill('SIGKILL');
    await until(() => expect(survivors(analysts)).toEqual([]));
  });

  test('in the middle of an export, the next run clears the temporary file', async () => {
    const space = workspace({ 'a.png': await drawPicture('sun', 1), 'a.txt': 'fox\n' });
    const out = join(space.root, 'out');
    const dying = join(space.root, 'dying.js');
    writeFileSync(
      dying,
      `const fs = require('fs'), rename = fs.renameSync;
       fs.renameSync = (from, to) => to.endsWith('.csv') ? process.kill(process.pid, 'SIGKILL') : rename(from, to);
       process.env.NODE_OPTIONS = '--require ' + JSON.stringify(__filename);`,
    );
    const command = [
      CLI,
      'export',
      space.folder,
      '--store',
      space.store,
      '--format',
      'csv',
      '--out',
      join(out, 'metadata.csv'),
    ];
    const { status, errors } = await start(['--require', dying, ...command]).ended;
    expect([status, errors]).toEqual([1, 'error: The indexer process stopped (SIGKILL).\n']);

    expect((await start(command).ended).status).toBe(0);
    expect(readdirSync(out)).toEqual(['metadata.csv']);
  });

  test('of its indexer, a command goes on to its answer', async () => {
    const space = workspace();
    await makeCollection(space.folder);
    const { child, ended } = start([
      CLI,
      'index',
      space.folder,
      '--store',
      space.store,
      '--preset',
      'offline',
      '--json',
    ]);
    await until(() => expect(running('extractor', child.pid)).not.toEqual([]));
    process.kill(running('indexer', child.pid)[0], 'SIGKILL');
    const { status, output, errors } = await ended;
    expect([status, errors]).toEqual([0, '']);
    expect(JSON.parse(output)).toMatchObject({ items: 33, problems: [] });
  });
});
