import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, utimesSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { openStore } from '../../src/store';
import { drawPicture } from '../fixtures/pictures';
import { workspace } from '../fixtures/workspace';
import { start } from '../store/program';

const CLI = resolve('dist/cli.js');

async function captioned() {
  return workspace({ 'a.png': await drawPicture('sun', 1), 'a.txt': 'fox\n' });
}

test.skipIf(process.platform !== 'linux')('a store that cannot be made is one line, at once', async () => {
  const { folder } = await captioned();
  const { status, errors } = await start([CLI, 'captions', folder, '--store', '/proc/nope/x']).ended;
  expect(status).toBe(1);
  expect(errors).toMatch(/^error: .*\/proc\/nope\/x.* cannot be used: .*Name a store.*\n$/);
});

/** Mounts made in a namespace of their own go with the process, and need no more than an ordinary user. */
const PRIVATELY = ['--map-root-user', '--mount', 'sh', '-c'];
const canMount = spawnSync('unshare', [...PRIVATELY, 'mount -t tmpfs tmpfs /mnt']).status === 0;

test.skipIf(!canMount)(
  'on a full or read-only disk nothing is written, and with room all goes on',
  async () => {
    const { root, folder, read } = await captioned();
    const disk = join(root, 'disk');
    mkdirSync(disk);
    const script = `
    node=$0 cli=$1 folder=$2 disk=$3
    edit() { "$node" "$cli" edit "$folder" "$@" --store "$disk/store" 2>&1 >/dev/null | grep -m1 'cannot be used' || echo done; }
    fill() { cat /dev/zero > "$disk/filling"; }
    mount -t tmpfs -o size=1m tmpfs "$disk"
    fill; edit --add one
    rm "$disk/filling"; edit --add two
    fill; edit $(for n in 1 2 3 4 5 6; do echo --add $(seq -s- $n 2000); done)
    rm "$disk/filling"; mount -o remount,ro "$disk"; edit --add four
    mount -o remount,rw "$disk"; edit --add five`;
    const { output } = await start([...PRIVATELY, script, process.execPath, CLI, folder, disk], 'unshare')
      .ended;
    expect(output.split('\n')).toEqual([
      expect.stringMatching(/^error: .*the disk is full/),
      'done',
      expect.stringMatching(/^warning: a.txt: .*the disk is full/),
      expect.stringMatching(/^error: .*Read-only file system/),
      'done',
    ]);
    expect(read('a.txt')).toBe('fox, two, five\n');
  },
);

test('cached links that nobody has used for months are deleted', async () => {
  const { store } = workspace();
  const blobs = join(store, 'cache/blobs');
  mkdirSync(blobs, { recursive: true });
  for (const name of ['forgotten', 'read', 'new']) writeFileSync(join(blobs, name), '');
  const longAgo = new Date(Date.now() - 100 * 24 * 3600 * 1000);
  utimesSync(join(blobs, 'forgotten'), longAgo, longAgo);
  utimesSync(join(blobs, 'read'), new Date(), longAgo);
  await openStore(store).close();
  expect(readdirSync(blobs).sort()).toEqual(['new', 'read']);
});
