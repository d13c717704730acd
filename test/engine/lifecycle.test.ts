import { expect, test } from 'vitest';
import { nextTask } from '../../src/engine/lifecycle';

const atRest = {
  running: [],
  isIndexing: false,
  isAwaited: false,
  unplaced: 0,
  unlinked: 0,
  drift: { changed: 0, of: 1000 },
  isOutgrown: false,
  isSnapshotFresh: false,
  captions: 500,
  mayTune: true,
  tuned: { captions: 499, items: 1000, isExact: () => false },
};
const few = { changed: 3, of: 1000 };

test.for([
  ['nothing much has changed', {}, undefined],
  ['a few vectors have come', { drift: few, unplaced: 3 }, 'place'],
  ['they lack links', { drift: few, unlinked: 3 }, 'link'],
  ['they lack links, but more are coming', { drift: few, unlinked: 3, isIndexing: true }, undefined],
  ['a step is under way', { drift: few, unplaced: 3, running: ['place'] }, undefined],
  ['many have come', { drift: { changed: 600, of: 1000 }, unplaced: 600 }, 'snapshot'],
  ['the editor asks during a snapshot', { drift: few, unplaced: 3, running: ['snapshot'] }, 'place'],
  ['a command waits for exact links', { drift: few, unplaced: 3, isAwaited: true }, 'snapshot'],
  ['a command waits for an exact tuning', { isAwaited: true }, 'tune'],
  ['many captions are new', { captions: 600 }, 'tune'],
  ['the preset is not tuned', { captions: 600, mayTune: false }, undefined],
])('the next task when %s', ([, changes, task]) => {
  const state = { ...atRest, ...changes };
  expect(nextTask({ ...state, running: new Set(state.running) })).toBe(task);
});
