import { describe, expect, test, vi } from 'vitest';
import { openEngine } from '../../src/engine/index';
import { startEngine } from '../../src/engine/process/thread';
import { toBytes } from '../../src/protocol/transport';
import { Ranking } from '../../src/suggest/ranking/ranking';
import { running, survivors, until } from '../faults/victims';
import { makeCollection } from '../fixtures/pictures';
import { indexedCollection, workspace } from '../fixtures/workspace';

const aborted = { name: 'AbortError' };

async function opened(start) {
  const space = workspace();
  await makeCollection(space.folder);
  const engine = space.open({}, {}, start);
  await engine.settled();
  return { ...space, engine };
}

test('of completions that supersede each other, only the last is ranked', async () => {
  const { engine } = await indexedCollection();
  const scores = vi.spyOn(Ranking.prototype, 'scores');
  const expected = await engine.complete('sun-9.png', 'circle, su');
  const forOne = scores.mock.calls.length;
  expect(forOne).toBeGreaterThan(0);

  const keys = ['red, s', 'sea, s', 'circle, su'].map((text) => {
    const controller = new AbortController();
    const answer = engine.complete('sun-9.png', text, undefined, { signal: controller.signal });
    return { controller, answer };
  });
  for (const { controller } of keys.slice(0, -1)) controller.abort();
  expect(await Promise.allSettled(keys.map(({ answer }) => answer))).toMatchObject([
    { reason: aborted },
    { reason: aborted },
    { value: expected },
  ]);
  expect(scores.mock.calls.length).toBe(2 * forOne);
  scores.mockRestore();
});

test.skipIf(process.platform === 'win32')('an abort reaches a call that waits in the worker', async () => {
  const space = workspace({ 'a.md': 'A fox.' });
  const engine = space.open({}, {}, startEngine);
  await engine.status();
  const indexer = await until(() => running('indexer')[0] ?? expect.unreachable());
  process.kill(indexer, 'SIGSTOP');
  // A relayed call has no other answer than the worker's.
  const controller = new AbortController();
  const answer = engine.relay('audit', toBytes([{}]), { signal: controller.signal });
  await engine.status();
  controller.abort();
  const outcome = await answer.then(
    () => 'answered',
    () => 'aborted',
  );
  process.kill(indexer, 'SIGCONT');
  expect(outcome).toBe('aborted');
  expect(await engine.select({})).toEqual(['a.md']);
});

describe.for([{ start: openEngine }, { start: startEngine }])('with $start.name', ({ start }) => {
  test('a signal goes among the options or after the arguments, and changes no answer', async () => {
    const { engine } = await opened(start);
    const { signal } = new AbortController();
    expect(await engine.suggest('sun-9.png', { top: 2, signal })).toEqual(
      await engine.suggest('sun-9.png', { top: 2 }),
    );
    expect(await engine.related('sun', 3, { signal })).toEqual(await engine.related('sun', 3));
    expect(await engine.select({ signal })).toHaveLength(33);
    const reason = new Error('Too late.');
    await expect(engine.items(undefined, { signal: AbortSignal.abort(reason) })).rejects.toBe(reason);
  });

  test.skipIf(process.platform === 'win32')(
    'aborting an audit ends its process, and nothing else',
    async () => {
      const { engine } = await opened(start);
      await until(() => expect(running('analyst')).toEqual([]));
      const controller = new AbortController();
      const audit = engine.audit({ kinds: ['missing'], signal: controller.signal });
      const analyst = await until(() => running('analyst')[0] ?? expect.unreachable());
      process.kill(analyst, 'SIGSTOP');
      controller.abort();
      await expect(audit).rejects.toMatchObject(aborted);
      await until(() => expect(survivors([analyst])).toEqual([]));
      expect(await engine.settled()).toMatchObject({ phase: 'ready' });
    },
  );

  test('a write that has been sent is finished and reported', async () => {
    const { engine } = await opened(start);
    const controller = new AbortController();
    const edit = engine.edit({ edits: [{ files: ['sun-9.png'], add: ['fox'] }], signal: controller.signal });
    controller.abort();
    expect((await edit).changed).toHaveLength(1);
  });
});
