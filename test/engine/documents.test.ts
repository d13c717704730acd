import { existsSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { MAX_DOCUMENT_SIZE } from '../../src/captions/documents/kinds';
import { isSidecar } from '../../src/engine/sidecar-pairing';
import { drawPicture } from '../fixtures/pictures';
import { indexedCollection, termsIn, workspace } from '../fixtures/workspace';

const SVG =
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24"><circle cx="12" cy="12" r="9" fill="red"/></svg>';

async function site(files, pictures = ['a.png'], options = { captionsOnly: true }) {
  const picture = await drawPicture('sea', 1);
  const space = workspace({ ...Object.fromEntries(pictures.map((path) => [path, picture])), ...files });
  return { ...space, engine: space.open(options) };
}
const filesOf = async (engine) => (await engine.items()).map(({ file }) => file);

describe('documents', () => {
  it('give a picture its sentences, and no other words to the vocabulary, and are followed', async () => {
    const { engine, write, remove } = await site({
      'README.md': 'Install this.\n\n![A fox](a.png "In snow")',
    });
    expect(await engine.item('a.png')).toMatchObject({ sentences: ['A fox', 'In snow'], captionFiles: [] });
    expect((await engine.status()).terms).toBe(2);
    write('README.md', '![An owl](a.png)');
    await engine.refresh(['README.md']);
    expect((await engine.item('a.png')).sentences).toEqual(['An owl']);
    remove('README.md');
    await engine.refresh(['README.md']);
    expect((await engine.item('a.png')).sentences).toEqual([]);
  });

  it('name items by relative, encoded and site-root paths, and nothing else', async () => {
    const addresses = {
      '../../a%20b.png?raw=true#x': 'a b.png',
      '/img/c.png': 'site/static/img/c.png',
      '@site/static/img/c.png': 'site/static/img/c.png',
      '{{ site.baseurl }}/a b.png': 'a b.png',
      'https://example.org/a b.png': undefined,
      '../../../folder/a b.png': undefined,
      '100%.png': undefined,
    };
    const page = Object.keys(addresses).map((address) => `<img src="${address}">`);
    const { engine } = await site({ 'site/docs/p.html': page.join('') }, [
      'a b.png',
      'site/static/img/c.png',
    ]);
    expect((await engine.figures('site/docs/p.html')).map(({ file }) => file)).toEqual(
      Object.values(addresses),
    );
  });

  it('are never written by an edit, which says so, and whose keywords go to a sidecar', async () => {
    const { engine, read } = await site({ 'a.md': '![A fox in snow.](a.png)' });
    const edit = (change) => engine.edit({ edits: [{ files: ['a.png'], ...change }] });
    expect((await edit({ set: { keywords: ['den'], sentences: ['A fox in snow.'] } })).refused).toEqual([]);
    expect(read('a.txt').trim()).toBe('den');
    const { changed, refused } = await edit({ replace: { from: 'fox', to: 'owl' } });
    expect([changed, refused]).toMatchObject([[], [{ path: 'a.md', message: /never change a document/ }]]);
    expect(read('a.md')).toBe('![A fox in snow.](a.png)');
  });

  it('let the text around a picture guide its keywords', async () => {
    const { engine, write } = await indexedCollection();
    write('new.png', await drawPicture('sea', 9));
    const confidence = async (paths) => {
      await engine.refresh(paths);
      await engine.settled();
      const suggestions = await engine.suggest('new.png', { top: 50 });
      return suggestions[termsIn(suggestions).indexOf('circle')]?.confidence ?? 0;
    };
    const before = await confidence(['new.png']);
    write('page.md', '# A circle\n\n![](new.png)');
    expect(await confidence(['page.md'])).toBeGreaterThan(before);
  });

  it('complete inside alt text, and nowhere else', async () => {
    const { engine } = await site({ 'b.txt': 'A lighthouse stands on the rocks.' }, ['a.png', 'b.png']);
    const text = 'A ligh\n\n![A ligh](a.png)';
    const { file, start, items } = await engine.complete('new.md', text, text.indexOf(']'));
    expect([file, start, items[0].insert]).toEqual(['a.png', text.lastIndexOf('ligh'), 'lighthouse']);
    expect(await engine.complete('new.md', text, 6)).toBeUndefined();
  });

  it('do not stop the rest when one is too large, and start nothing by themselves', async () => {
    const { engine, at } = await site({
      'big.md': '![A](a.png)'.padEnd(MAX_DOCUMENT_SIZE + 1),
      'a.md': '![A fox](a.png)',
    });
    expect(await engine.problems()).toMatchObject([{ path: 'big.md', message: /limit/ }]);
    expect((await engine.item('a.png')).sentences).toEqual(['A fox']);
    expect(await isSidecar(at('a.md'), '![A fox](a.png)')).toBe(false);
  });
});

describe('drawings', () => {
  it('are items while a document shows them or they have a sidecar', async () => {
    const files = {
      'icon.svg': SVG,
      'shown.svg': SVG,
      'own.svg': SVG,
      'own.txt': 'red',
      'p.md': '![](shown.svg)',
    };
    const { engine, remove } = await site(files, [], {});
    await engine.settled();
    expect(await engine.items()).toMatchObject([
      { file: 'own.svg', indexed: true },
      { file: 'shown.svg', indexed: true },
    ]);
    remove('p.md');
    await engine.refresh(['p.md']);
    expect(await filesOf(engine)).toEqual(['own.svg']);
  });

  it('leave a sidecar to the picture of their name', async () => {
    const { engine, at } = await site({ 'a.svg': SVG });
    await engine.edit({ edits: [{ files: ['a.png'], add: ['sea'] }] });
    expect([await filesOf(engine), existsSync(at('a.txt'))]).toEqual([['a.png'], true]);
  });
});
