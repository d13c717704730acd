import { expect, it } from 'vitest';
import { standInMeanings } from '../fixtures/meanings';
import { makeCollection } from '../fixtures/pictures';
import { workspace } from '../fixtures/workspace';

it('settles once every picture and term has its meaning', async () => {
  const space = workspace();
  await makeCollection(space.folder);
  const { embedItem, embedTerm } = standInMeanings({});
  const { items, terms, meanings } = await space.open({ preset: 'default' }).settled();
  expect(meanings).toEqual({ done: items, total: items, pending: false });
  expect([embedItem.mock.calls.length, embedTerm.mock.calls.length]).toEqual([items, terms]);
});
