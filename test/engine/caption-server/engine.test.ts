import { expect, test } from 'vitest';
import { isServerUnusable } from '../../../src/engine/caption-server/unusable';
import { startEngine } from '../../../src/engine/process/thread';
import { mockCaptionServer } from '../../fixtures/caption-server';
import { drawPicture } from '../../fixtures/pictures';
import { workspace } from '../../fixtures/workspace';

test("an engine in a thread sends nothing until its caller admits the server, and uses the caller's key", async () => {
  const { url, requests } = await mockCaptionServer({ answer: 'A sun in a red sky.', key: 'sesame' });
  let isAdmitted = false;
  async function admitServer(origin: string) {
    if (!isAdmitted) throw new Error(`Declined ${origin}`);
    return { key: 'sesame' };
  }
  const space = workspace({ 'a.png': await drawPicture('sun', 1) });
  const engine = space.open({ captionServer: { url } }, { admitServer }, startEngine);

  const refusal = await engine.describe('a.png', 1).catch((error) => error);
  expect([refusal.message, isServerUnusable(refusal), requests]).toEqual([`Declined ${url}`, true, []]);
  isAdmitted = true;
  expect(await engine.describe('a.png', 1)).toMatchObject([{ text: 'A sun in a red sky.' }]);
});
