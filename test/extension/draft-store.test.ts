import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { DraftStore } from '../../src/extension/editing/draft-store';

function storage() {
  const directory = mkdtempSync(join(tmpdir(), 'drafts-'));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  return { directory, open: (folder = 'file:///pictures') => new DraftStore(directory, folder) };
}
const draft = (id, ...files) => ({ id, field: 'keywords' as const, files, text: id });

test.each([2, 2000])(
  'a draft is there after a restart, with its %i items, in its own collection alone',
  (length) => {
    const { directory, open } = storage();
    const group = draft('su', ...Array.from({ length }, (_, at) => `${at}.png`));
    open().keep(group);
    open().keep({ id: 'su', field: 'keywords', text: 'sun' });
    expect(open().all()).toEqual([{ ...group, text: 'sun' }]);
    expect(open('file:///others').all()).toEqual([]);
    open().drop('su');
    expect(
      readdirSync(directory, { recursive: true, withFileTypes: true }).filter((each) => each.isFile()),
    ).toEqual([]);
  },
);

test('drafts follow renamed items and subfolders', () => {
  const store = storage().open();
  store.keep(draft('sun', 'a.png', 'day/b.png', 'days/c.png'));
  store.move([
    { from: 'a.png', to: 'z.png' },
    { from: 'day', to: 'old/day' },
  ]);
  expect(store.all()[0].files).toEqual(['z.png', 'old/day/b.png', 'days/c.png']);
});

test('an emptied file does not hide the other drafts', () => {
  const { directory, open } = storage();
  open().keep(draft('sun', 'a.png'));
  writeFileSync(join(directory, readdirSync(directory)[0], 'cut.json'), '');
  expect(open().all()).toEqual([draft('sun', 'a.png')]);
});
