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

test('a draft is there after a restart, with its group, in its own collection alone', () => {
  const { open } = storage();
  open().keep(draft('su', 'a.png', 'b.png'));
  open().keep({ id: 'su', field: 'keywords', text: 'sun' });
  expect(open().all()).toEqual([{ ...draft('su', 'a.png', 'b.png'), text: 'sun' }]);
  expect(open('file:///others').all()).toEqual([]);
  open().drop('su');
  expect(open().all()).toEqual([]);
});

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
