import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { findModel } from '../../src/engine/model';
import { Session } from '../../src/engine/session';
import { findFfmpeg } from '../../src/features/ffmpeg/find';
import { dot } from '../../src/math/index';
import { emptyCaches } from '../fixtures/hub';
import { drawPicture } from '../fixtures/pictures';
import { writeTinyModels } from '../fixtures/seeded-meanings';
import { workspace } from '../fixtures/workspace';

async function withModels() {
  emptyCaches();
  const space = workspace({
    'a.png': await drawPicture('sun', 1),
    'a.txt': 'red',
    'b.png': await drawPicture('sea', 1),
  });
  const modelFolder = join(space.root, 'weights');
  writeTinyModels(modelFolder);
  return { space, options: { preset: 'default', modelFolder } };
}

test('a damaged word model is one message, costs no picture, and is built again', async () => {
  const { space, options } = await withModels();
  const { path, bytes } = (await findModel('siglip2-base', options)).model.files.picture;
  const sound = readFileSync(path);
  writeFileSync(path, Buffer.alloc(bytes, 0xff));
  const engine = space.open(options);
  expect(await engine.settled()).toMatchObject({
    features: 'model',
    meanings: { lack: { message: expect.stringMatching(/^The word model stopped\. .*cannot be loaded\.$/) } },
  });
  expect(await engine.problems()).toEqual([]);
  await engine.lookForModel();
  expect((await engine.settled()).meanings).not.toHaveProperty('lack');
  expect(readFileSync(path).equals(sound)).toBe(true);
});

test('if its processes keep being killed, the message names memory, and suggestions go on', async () => {
  const { space, options } = await withModels();
  await space.open({ ...options, preset: 'quick' }).settled();
  const killer = join(space.root, 'killer.cjs');
  writeFileSync(
    killer,
    "if (process.argv[1]?.endsWith('extractor.js')) process.kill(process.pid, 'SIGKILL');",
  );
  vi.stubEnv('NODE_OPTIONS', `--require ${JSON.stringify(killer)}`);
  const engine = space.open(options);
  expect((await engine.settled()).meanings.lack.message).toContain('too little memory');
  expect(await engine.suggest('b.png')).toContainEqual(expect.objectContaining({ term: 'red' }));
});

test.skipIf(!findFfmpeg())(
  'a clip means what its frames do, and a file that is damaged or only sound nothing',
  async () => {
    const { space, options } = await withModels();
    const ffmpeg = (...args) => execFileSync(findFfmpeg(), ['-v', 'error', ...args], { cwd: space.folder });
    ffmpeg('-loop', '1', '-i', 'b.png', '-t', '1', '-c:v', 'mpeg4', '-q:v', '2', 'sea.mp4');
    ffmpeg('-f', 'lavfi', '-i', 'sine=d=1', 'tone.mp4');
    space.write('broken.png', 'no picture');
    const session = new Session({ folder: space.folder, store: space.store, ...options }, {});
    onTestFinished(() => session.close());
    await session.settled();
    const [sun, sea, clip, ...others] = ['a.png', 'b.png', 'sea.mp4', 'tone.mp4', 'broken.png'].map((file) =>
      session.meanings.ofItem(file),
    );
    expect(dot(clip, sea)).toBeGreaterThan(dot(clip, sun));
    expect([...others, session.meanings.lack]).toEqual([undefined, undefined, undefined]);
  },
);
