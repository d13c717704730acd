import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { problemsOf } from '../../../src/captions/entry';
import { qualified } from '../../../src/captions/language';
import { Catalogue } from '../../../src/scan/catalogue';
import { workspace } from '../../fixtures/workspace';

function scan(folder, options = {}) {
  const catalogue = new Catalogue({ folder, ...options }, {});
  catalogue.scan();
  return catalogue;
}
const catalogueOf = (files, options = {}) => scan(workspace(files).folder, options);
const itemsOf = (files, options = {}) => [...catalogueOf(files, options).entries.keys()].sort();
const each = (names, text) => Object.fromEntries(names.map((name) => [name, text]));

const PROSE = 'The fox sleeps in the snow.\n';
const POST = `---\ntags: [animals]\n---\n${PROSE}`;
const NOTES = ['a.md', 'b.markdown', 'c.txt', 'sub/d.mdx'];

describe('which documents are items', () => {
  it("takes a folder's documents, but not its README, licence, labels or left-over sidecars", () => {
    const others = each(['README.md', 'LICENSE.txt', 'license.md', 'CHANGELOG.md', 'page.html'], PROSE);
    const files = { ...each(NOTES, PROSE), ...others, 'gone.txt': 'fox, snow', 'box.txt': '0 .1 .2 .3 .4' };
    expect(itemsOf(files)).toEqual(NOTES);
  });

  it('keeps them beside a stray screenshot', () => {
    expect(itemsOf({ ...each(NOTES, PROSE), 'shot.png': 'pixels' })).toEqual([...NOTES, 'shot.png'].sort());
  });

  it('takes no README, note or orphan in a picture folder, even with tags', () => {
    const tagged = each(['README.md', 'sub/README.md', 'notes.md', 'about.md'], POST);
    expect(itemsOf({ ...tagged, 'a.png': 'pixels', 'todo.txt': PROSE, 'gone.txt': PROSE })).toEqual([
      'a.png',
    ]);
  });

  it('takes no untagged document where pictures are being captioned, however many there are', () => {
    const pages = Array.from({ length: 40 }, (_, index) => `docs/${index}.md`);
    const files = { ...each(pages, PROSE), ...each(['a.png', 'b.png', 'a.txt', 'b.txt'], 'fox') };
    expect(itemsOf(files)).toEqual(['a.png', 'b.png']);
    expect(itemsOf(files, { include: ['*.md'] })).toEqual(pages.sort());
  });

  it("takes a blog's posts, tagged or not, and spares them a batch that has pictures", () => {
    const posts = {
      'posts/a.md': POST,
      'posts/b.md': POST,
      'posts/c.md': PROSE,
      'd.md': '---\ntitle: D\n---\n',
    };
    const catalogue = catalogueOf({ ...posts, ...each(['1.png', '2.png'], 'pixels'), 'setup.md': PROSE });
    expect([...catalogue.entries.keys()].sort()).toEqual(['1.png', '2.png', ...Object.keys(posts).sort()]);
    expect([...catalogue.documentsSkippedIn(['1.png', 'posts/a.md'])]).toEqual(['posts/a.md']);
    expect([...catalogue.documentsSkippedIn(['posts/a.md'])]).toEqual([]);
  });

  it('makes one item of translations, with the words of each language', () => {
    const { entries } = catalogueOf({ 'p.en.md': POST, 'p.de.md': 'Der Fuchs schläft.' });
    expect([...entries.keys()]).toEqual(['p.en.md']);
    expect(entries.get('p.en.md').text).toEqual([
      ...['fox', 'sleeps', 'snow'].map((word) => qualified(word, 'en')),
      ...['fuchs', 'schläft'].map((word) => qualified(word, 'de')),
    ]);
  });

  it('names a damaged document, and reads the rest', () => {
    const { entries } = catalogueOf({
      'a.md': '---\ntags: [a\n---\n',
      'b.md': Buffer.of(0xff, 0x41),
      'c.md': POST,
    });
    const problems = [...entries.values()].flatMap(problemsOf);
    expect(problems.map(({ path }) => path).sort()).toEqual(['a.md', 'b.md']);
    expect(entries.get('c.md').keywords).toEqual(['animals']);
  });

  it('has after any changes what a fresh scan has', () => {
    const name = fc.constantFrom(
      ...NOTES,
      'a.de.md',
      'e.md',
      'sub/f.md',
      'c.png',
      'g.png',
      'g.txt',
      'README.md',
    );
    const change = fc.tuple(name, fc.constantFrom(PROSE, POST, 'fox, snow', undefined));
    const property = fc.property(fc.array(change, { minLength: 8, maxLength: 25 }), (changes) => {
      const { folder } = workspace({ 'sub/.keep': '' });
      const catalogue = scan(folder);
      const told = new Map();
      for (const [path, text] of changes) {
        mkdirSync(dirname(join(folder, path)), { recursive: true });
        if (text === undefined) rmSync(join(folder, path), { force: true });
        else writeFileSync(join(folder, path), text);
        const { entries, removed } = catalogue.refresh([path]);
        for (const file of removed) told.delete(file);
        for (const entry of entries) told.set(entry.file, entry);
        expect(told).toEqual(new Map(scan(folder).entries));
      }
    });
    fc.assert(property, { numRuns: 40 });
  });
});

describe("a document's words", () => {
  it('are those of its title and prose, without markup, code, addresses, tags or stop words', () => {
    const text = [
      '---\ntitle: "Winter"\ntags: [secret]\nlayout: page\n---',
      '# The **Fox** and _snow_\n\n```js\nconst hidden = 1;\n```',
      '<div class="box">[Forest](trees/oak.md) `inline` https://example.com/path &amp; me@example.com</div>',
      '<!-- remark --> ![Den](img/burrow.png) {{< figure src="x" >}} 1999 42\n\n[ref]: target.md',
    ].join('\n');
    const { text: words } = catalogueOf({ 'a.md': text }).entries.get('a.md');
    expect(words).toEqual(['winter', 'fox', 'snow', 'forest', 'den', '1999']);
  });

  it('are found in a script without spaces', () => {
    expect(catalogueOf({ 'a.md': '狐狸在森林里睡觉。' }).entries.get('a.md').text).toContain('森林');
  });
});
