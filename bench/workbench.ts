import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import sharp from 'sharp';
import { openEngine } from '../src/engine/index';
import { Stopwatch } from './stopwatch';

const SIDE = 64;
const THEMES = 200;
const LISTINGS = 20;
const PICTURES = 100;
/** The size of the pictures that are shown. The others are small, so as to be indexed soon. */
const SHOWN = { width: 1024, height: 768 };

const nameOf = (number: number) => `img${number}.jpg`;

/** Stripes whose colours and slant go with the keywords. A third of the pictures have no caption. */
async function generate(folder: string, number: number, isShown: boolean): Promise<void> {
  const theme = number % THEMES;
  const pixels = Buffer.alloc(SIDE * SIDE * 3).map((_, at) => {
    const [x, y, channel] = [Math.floor(at / 3) % SIDE, Math.floor(at / 3 / SIDE), at % 3];
    const wave = Math.sin((x * (theme % 7) + y * (theme % 5)) / 9 + number);
    return 30 + ((theme * (37 + 22 * channel)) % 190) + 25 * wave + ((number * (at + 1)) % 11);
  });
  const picture = sharp(pixels, { raw: { width: SIDE, height: SIDE, channels: 3 } });
  await (isShown ? picture.resize(SHOWN) : picture).toFile(join(folder, nameOf(number)));
  const keywords = [`theme ${theme}`, `slant ${theme % 7}`, `rise ${theme % 5}`, `lot ${number % 997}`];
  if (number % 3 > 0)
    writeFileSync(join(folder, `img${number}.txt`), keywords.slice(0, 2 + (number % 3)).join(', '));
}

export async function workbench({ count }: { count: number }): Promise<void> {
  const scratch = mkdtempSync(join(tmpdir(), 'captionwalk-workbench-'));
  const folder = join(scratch, 'pictures');
  mkdirSync(folder);
  const step = Math.max(1, Math.floor(count / PICTURES));
  const numbers = Array.from({ length: count }, (_, number) => number);
  for (let start = 0; start < count; start += 16)
    await Promise.all(
      numbers.slice(start, start + 16).map((each) => generate(folder, each, each % step === 0)),
    );
  const shown = numbers.filter((number) => number % step === 0).map(nameOf);
  const some = shown.slice(0, LISTINGS);

  const engine = openEngine({ folder, store: join(scratch, 'store'), preset: 'offline' });
  try {
    await engine.settled();
    const all = numbers.map(nameOf);
    const watch = new Stopwatch();
    await watch.each('list by name', some, () => engine.list());
    await watch.each('list by date', some, () => engine.list({ sort: 'date' }));
    await watch.each('list by keyword count', some, () => engine.list({ sort: 'keywords' }));
    await watch.each('list by likeness', some, (like) => engine.list({ sort: { like } }));
    await watch.each('list with a query', some, () => engine.list({ where: '"slant 3" -"rise 2"' }));
    await watch.each('group of all', some, () => engine.group(all, 10));
    await watch.each('cold thumbnail, 256', shown, (file) => engine.thumbnail(file, 256));
    await watch.each('warm thumbnail, 256', shown, (file) => engine.thumbnail(file, 256));
    await watch.each('next picture', shown, (file) =>
      Promise.all([engine.thumbnail(file, 1600), engine.focus(file).then(() => engine.suggest(file))]),
    );
    watch.print(
      `${count} items, milliseconds; the pictures shown have ${SHOWN.width} x ${SHOWN.height} pixels`,
    );
  } finally {
    await engine.close();
    rmSync(scratch, { recursive: true });
  }
}
