import { expect, test } from 'vitest';
import { editFor, inheritanceOf } from '../../../../src/webview/workbench/audit/inheritance';

const copy = (file, keywords, sentences = [], languages = undefined) => ({
  file,
  keywords,
  sentences,
  languages,
});
const edits = (kept, ...others) => inheritanceOf(kept, [kept, ...others]).map(editFor);

test('the kept copy gains each keyword and sentence that only the others have, once and after its own', () => {
  const kept = copy('a.png', ['blue sky'], ['A hill.']);
  const others = [copy('b.png', ['Blue_Sky', 'tree'], ['a hill', 'Taken at dawn.']), copy('c.png', ['tree'])];
  expect(edits(kept, ...others)).toEqual([
    { files: ['a.png'], set: { keywords: ['blue sky', 'tree'], sentences: ['A hill.', 'Taken at dawn.'] } },
  ]);
});

test('copies that say nothing more change nothing', () => {
  expect(edits(copy('a.png', ['sky'], ['A hill.']), copy('b.png', ['sky']), copy('c.png', []))).toEqual([]);
});

test('words stay in their language', () => {
  const languages = {
    '': { keywords: ['sky'], sentences: [] },
    de: { keywords: [], sentences: ['Ein Berg.'] },
  };
  expect(edits(copy('a.png', ['sky']), copy('b.png', ['sky'], ['Ein Berg.'], languages))).toEqual([
    { files: ['a.png'], language: 'de', set: { sentences: ['Ein Berg.'] } },
  ]);
});
