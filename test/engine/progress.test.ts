import { expect, test } from 'vitest';
import { startEngine } from '../../src/engine/process/thread';
import { engineCalling } from '../../src/protocol/calls';
import { AbortableCalls, hearProgress, sendCall } from '../../src/protocol/transport';
import { drawPicture } from '../fixtures/pictures';
import { workspace } from '../fixtures/workspace';

/** An engine whose every call runs `query` behind a boundary that only JSON crosses. */
function across(query) {
  const receiver = new AbortableCalls();
  const copy = (value) => JSON.parse(JSON.stringify(value));
  const tell = (listener, update) => hearProgress(listener, copy(update));
  return engineCalling((_method, args, options = {}) =>
    sendCall(
      options,
      (numbers) => receiver.answer(copy(numbers), tell, (received) => query(received, copy(args))),
      async (id) => receiver.abort(id),
    ),
  );
}

test('each call hears its own updates in order, and its other options arrive without the listener', async () => {
  const engine = across(async ({ onProgress }, args) => {
    for (const words of [1, 2]) await onProgress({ draft: `${args[0]} ${words}` });
    return args;
  });
  const heard = { a: [], b: [] };
  const listener = (file) => (update) => heard[file].push(update.draft);
  const answers = await Promise.all([
    engine.describe('a', 1, { onProgress: listener('a') }),
    engine.describe('b', 1, { length: 'long', onProgress: listener('b') }),
  ]);
  expect(answers).toEqual([
    ['a', 1],
    ['b', 1, { length: 'long' }],
  ]);
  expect(heard).toEqual({ a: ['a 1', 'a 2'], b: ['b 1', 'b 2'] });
});

test('a query can tell that nobody listens', async () => {
  const engine = across(async ({ onProgress }) => onProgress === undefined);
  expect(await engine.describe('a', 1, { signal: new AbortController().signal })).toBe(true);
});

test('nothing is heard once a call has been aborted', async () => {
  const controller = new AbortController();
  const engine = across(async ({ onProgress }) => {
    for (const draft of ['A', 'A dog']) onProgress({ draft });
  });
  const heard = [];
  function onProgress(update) {
    heard.push(update);
    controller.abort();
  }
  await expect(engine.describe('a', 1, { signal: controller.signal, onProgress })).rejects.toThrow('aborted');
  expect(heard).toEqual([{ draft: 'A' }]);
});

test("a listener's error rejects its call", async () => {
  const engine = across(async ({ onProgress }) => onProgress({ draft: 'A' }));
  const onProgress = () => expect.fail('No room.');
  await expect(engine.describe('a', 1, { onProgress })).rejects.toThrow('No room.');
});

test('an update comes from the worker thread before the answer', async () => {
  const engine = workspace({ 'sun.png': await drawPicture('sun', 1) }).open({}, {}, startEngine);
  const heard = [];
  expect(await engine.describe('sun.png', 1, { onProgress: (update) => heard.push(update) })).toEqual([]);
  expect(heard).toEqual([{ remark: expect.stringContaining('sentence') }]);
});
