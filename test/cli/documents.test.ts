import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { sandbox } from './run-cli';

const { root, json, makeFolder, textsIn } = sandbox();
const OFFLINE = ['--preset', 'offline'];

const SUBJECTS = {
  cooking: 'flour butter oven dough yeast sugar bread'.split(' '),
  astronomy: 'telescope galaxy orbit planet comet nebula mirror'.split(' '),
};
const prose = (subject, skip) => `# On ${SUBJECTS[subject].filter((_, at) => at !== skip).join(' and ')}\n`;

/** Five tagged posts on each subject, and one without front matter. */
function writePosts(name) {
  mkdirSync(join(root, name), { recursive: true });
  const write = (file, text) => writeFileSync(join(root, name, file), text);
  Object.keys(SUBJECTS).forEach((subject, group) => {
    for (let index = 0; index < 5; index++)
      write(`${group}${index}.md`, `---\ntags:\n  - ${subject}\n---\n${prose(subject, index)}`);
  });
  write('new.md', prose('astronomy', 6));
  return write;
}
const ask = async (...args) => (await json([...args, ...OFFLINE])).rows;

it('suggests and completes tags, and relates documents and their words', async () => {
  writePosts('notes')('plain.txt', prose('cooking', 6));
  const suggested = await ask('suggest', 'notes', '--attribute', 'tags');
  expect(suggested.map(({ file, keywords }) => [file, keywords.map(({ term }) => term)])).toEqual([
    ['new.md', ['astronomy', 'cooking']],
    ['plain.txt', ['cooking', 'astronomy']],
  ]);
  const related = await ask('search', 'notes', '--like', 'new.md', '--top', '5');
  expect(related.map(({ file }) => file).sort()).toEqual(['10.md', '11.md', '12.md', '13.md', '14.md']);
  const [best] = await ask('search', 'notes', '--term', 'yeast');
  expect(best.file).toMatch(/^(0\d\.md|plain\.txt)$/);
  const [{ related: words }] = await ask('terms', 'notes', 'comet', '--top', '3');
  expect(SUBJECTS.astronomy).toEqual(expect.arrayContaining(words.map(({ term }) => term)));
  expect(words).toHaveLength(3);

  const lines = ['fox, co', '---\ntags: [fox, co'].map((text) => JSON.stringify({ file: 'new.md', text }));
  const { rows } = await json(['complete', 'notes', ...OFFLINE], lines.join('\n'));
  expect(rows.map(({ items }) => items)).toEqual([['cooking'], ['cooking']]);
}, 60_000);

it('edits only the tags, refuses plain text, and undoes it all', async () => {
  writePosts('edited')('plain.txt', prose('cooking', 6));
  const before = textsIn('edited');
  const { stderr } = await json(['edit', 'edited', '--add', 'draft']);
  expect(stderr).toMatch(/plain\.txt.*no place for tags/);
  expect(textsIn('edited')).toMatchObject({
    '00.md': before['00.md'].replace('cooking\n', 'cooking\n  - draft\n'),
    'new.md': `---\ntags: [draft]\n---\n${before['new.md']}`,
    'plain.txt': before['plain.txt'],
  });
  await json(['undo', 'edited']);
  expect(textsIn('edited')).toEqual(before);
}, 60_000);

it("keeps a blog's posts and pictures apart", async () => {
  await makeFolder('blog', ['sun, sky', 'sun', null]);
  writePosts('blog');
  const suggested = await ask('suggest', 'blog');
  expect(suggested.map(({ file, keywords }) => [file, keywords.map(({ term }) => term).sort()])).toEqual([
    ['2.png', ['sky', 'sun']],
    ['new.md', ['astronomy', 'cooking']],
  ]);
  const before = textsIn('blog');
  await json(['edit', 'blog', '--add', 'draft']);
  expect(textsIn('blog')).toEqual({
    ...before,
    '0.txt': 'sun, sky, draft',
    '1.txt': 'sun, draft',
    '2.txt': 'draft',
  });
}, 60_000);
