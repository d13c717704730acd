import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { describe, expect, it } from 'vitest';
import { drawPicture } from '../fixtures/pictures';
import { facesOf, packetWith } from '../fixtures/regions';
import { termsIn, workspace } from '../fixtures/workspace';

const ADA = 'Ada Lovelace';
const withFaces = async (family, variant, ...names) =>
  sharp(await drawPicture(family, variant))
    .withXmp(packetWith(facesOf(...names)))
    .png()
    .toBuffer();

/** Ada is named inside `sun/1` and beside `sun/2`, and Grace beside `sea/1`. */
async function album(files = {}) {
  const space = workspace({
    'sun/2.xmp': packetWith(facesOf(ADA, 'Unknown')),
    'sea/1.xmp': packetWith(facesOf('Hopper, Grace')),
    ...files,
  });
  for (const family of ['sun', 'sea', 'grass'])
    for (const variant of [1, 2, 3, 4])
      space.write(`${family}/${variant}.png`, await drawPicture(family, variant));
  space.write('sun/1.png', await withFaces('sun', 1, ADA));
  const engine = space.open();
  await engine.settled();
  return { ...space, engine, found: async (where) => (await engine.list({ where })).files };
}

describe('the names in face regions', () => {
  it('are shown and found, but are no caption', async () => {
    const { engine, found } = await album({ 'grass/1.txt': 'person:ada, lawn' });
    expect(await engine.items(['sun/1.png', 'sun/2.png'])).toMatchObject([
      { keywords: [], people: [ADA] },
      { keywords: [], people: [ADA] },
    ]);
    expect((await engine.status()).captioned).toBe(1);
    expect(await found('ada lovelace AND uncaptioned')).toEqual(['sun/1.png', 'sun/2.png']);
    expect(await found('person:ada')).toEqual(['grass/1.png', 'sun/1.png', 'sun/2.png']);
    expect(await found('person:grace')).toEqual(['sea/1.png']);
    for (const search of [{ terms: [ADA] }, { text: ADA }, { text: 'lovelace' }]) {
      const files = (await engine.search(search, { top: 4 })).map(({ file }) => file);
      expect(files).toEqual(expect.arrayContaining(['sun/1.png', 'sun/2.png']));
      expect(files.filter((file) => !file.startsWith('sun/'))).toEqual([]);
    }
  });

  it('are suggested for their picture, less surely for look-alikes, and complete anywhere', async () => {
    const { engine } = await album();
    expect((await engine.suggest('sun/1.png'))[0]).toEqual({ term: ADA, confidence: 0.99, newFrom: 'faces' });
    const [byLooks] = await engine.suggest('sun/3.png');
    expect(byLooks.term).toBe(ADA);
    expect(byLooks.confidence).toBeLessThan(0.5);
    expect(await engine.evidence('sun/3.png', ADA, 3)).toHaveLength(2);
    expect(await engine.complete('sun/1.png', 'Ad')).toMatchObject({ ghost: 'a Lovelace' });
    expect(termsIn((await engine.complete('grass/1.png', 'lovel')).items)).toEqual([ADA]);
    expect(
      termsIn((await engine.complete('sun/1.png', 'A woman is sitting on a bench with Ad')).items),
    ).toContain(ADA);
    const candidates = await engine.candidates(ADA, { kind: 'lacking', top: 2 });
    expect(candidates.map(({ file }) => file).sort()).toEqual(['sun/1.png', 'sun/2.png']);
    await engine.dismiss('sun/1.png', ADA);
    expect(termsIn(await engine.suggest('sun/1.png'))).not.toContain(ADA);
  });

  it('keep their bytes through edits and undo, and outlast a new sidecar', async () => {
    const { engine, folder } = await album();
    const sidecar = () => readFileSync(join(folder, 'sun/2.xmp'), 'utf8');
    const [before, files] = [sidecar(), ['sun/1.png', 'sun/2.png']];
    const edits = [
      { add: [ADA, 'Unknown'] },
      { rename: [{ from: ADA, to: 'Ada King' }] },
      { remove: ['Ada King', 'Unknown'] },
    ];
    for (const edit of edits) {
      await engine.edit({ edits: [{ files, ...edit }], newCaptions: 'xmp' });
      expect(sidecar()).toContain(facesOf(ADA, 'Unknown'));
      expect(await engine.items(files)).toMatchObject([
        { people: [ADA], sidecar: 'sun/1.xmp' },
        { people: [ADA] },
      ]);
      if (edit.add) expect(termsIn(await engine.suggest('sun/2.png'))).not.toContain(ADA);
    }
    for (const _ of edits) await engine.undo();
    expect(sidecar()).toBe(before);
  });

  it('follow a sidecar that replaces them, also after reopening', async () => {
    const { engine, write, open, found } = await album();
    write('sun/1.xmp', packetWith(facesOf('Mary Somerville')));
    await engine.refresh(['sun/1.xmp']);
    expect(await found(ADA)).toEqual(['sun/2.png']);
    await engine.close();
    const reopened = open();
    await reopened.settled();
    write('sun/1.xmp', packetWith(''));
    expect((await reopened.items(['sun/1.png']))[0].people).toEqual(['Mary Somerville']);
    await reopened.refresh(['sun/1.xmp']);
    expect((await reopened.items(['sun/1.png']))[0].people).toEqual([ADA]);
  });
});

describe('the words of sentences', () => {
  it('are offered as keywords only if they make one, and still complete a sentence', async () => {
    const caption = 'The sign on the side reads that a dog is with other dogs, and features a quokka.';
    const { engine } = await album({
      ...Object.fromEntries([1, 2, 3].map((variant) => [`grass/${variant}.txt`, caption])),
      'sea/2.txt': 'quokka, features',
    });
    const offered = termsIn(await engine.suggest('grass/4.png', { top: 20 }));
    expect(offered).toEqual(expect.arrayContaining(['sign', 'quokka', 'features']));
    expect(offered.filter((term) => /^(?:dogs?|side|reads)$/.test(term))).toHaveLength(1);
    const keywords = await engine.complete('grass/4.png', 'quokka, rea', undefined, { keywordsOnly: true });
    expect(termsIn(keywords.items)).not.toContain('reads');
    expect(termsIn(await engine.terms({ offered: true }))).not.toContain('reads');
    expect(termsIn(await engine.terms())).toContain('reads');
    expect(termsIn((await engine.complete('grass/4.png', 'The sign on the side rea')).items)).toContain(
      'reads',
    );
  });
});
