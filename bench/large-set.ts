import { hash } from 'node:crypto';
import { copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import sharp from 'sharp';
import { readDemo } from '../scripts/demo-data';
import { readCorel5k } from './corel5k-data';
import { readFlickr8k } from './flickr8k-data';
import { fortyTags, proseWriter } from './long-captions';

export interface LargeItem {
  file: string;
  keywords: string[];
  /** Otherwise it has no sidecar, and its keywords are the right answer. */
  captioned: boolean;
  /** Which real picture it is a crop of. */
  source: number;
}

export interface LargeSet {
  folder: string;
  items: LargeItem[];
}

/** About 6 keywords a picture, or 40, or 150 words. */
export const CAPTION_KINDS = ['short', 'tags', 'prose'] as const;
export type CaptionKind = (typeof CAPTION_KINDS)[number];

const VOCABULARY = 20_000;
const LONG_SIDE = 224;

/** A number from 0 to 1 that depends on its arguments alone. */
const lot = (...seed: unknown[]) => hash('md5', seed.join(' '), 'buffer').readUInt32LE() / 2 ** 32;
const wordsOf = (text: string) => text.toLowerCase().match(/\p{L}{4,}/gu) ?? [];

function readSources(data: string) {
  const flickr = readFlickr8k(data).map(({ path, captions }) => ({ path, keywords: wordsOf(captions[0]) }));
  const sources = [...readCorel5k(data), ...flickr, ...readDemo()]
    .map(({ path, keywords }, index) => ({ path, keywords: keywords.slice(0, 6), lot: lot('order', index) }))
    .sort((a, b) => a.lot - b.lot);
  const real = new Set(sources.flatMap(({ keywords }) => keywords));
  const spare = ['en', 'de'].flatMap((language) =>
    wordsOf(readFileSync(join(data, 'multi30k', `sentences.${language}.txt`), 'utf8')),
  );
  const tail = [...new Set(spare)].filter((word) => !real.has(word)).slice(0, VOCABULARY - real.size);
  return { sources, tail, terms: [...real, ...tail] };
}

/** A crop of 45% to 95% of each side, perhaps mirrored, in other light. */
async function vary(source: string, number: number, target: string): Promise<void> {
  const picture = sharp(source);
  const whole = await picture.metadata();
  const [width, height] = [whole.width, whole.height].map((side, axis) =>
    Math.round(side * (0.45 + 0.5 * lot('side', axis, number))),
  );
  const left = Math.floor((whole.width - width) * lot('left', number));
  const top = Math.floor((whole.height - height) * lot('top', number));
  await picture
    .extract({ left, top, width, height })
    .resize(LONG_SIDE, LONG_SIDE, { fit: 'inside', withoutEnlargement: true })
    .flatten({ background: 'white' })
    .flop(lot('flop', number) < 0.5)
    .linear(
      [0, 1, 2].map((channel) => 0.8 + 0.4 * lot('light', channel, number)),
      [0, 0, 0],
    )
    .toFile(target);
}

/**
 * A folder of varied crops of Corel5k, Flickr8k and the demo's emoji, made once and kept in the temporary directory.
 * Each has its source's keywords, and two from a long tail: one by Zipf's law, and one that few other crops have.
 * Four in five are captioned. Half lie in one directory, and half in directories of 500.
 */
export async function layOutLargeSet(
  data: string,
  count: number,
  kind: CaptionKind = 'short',
): Promise<LargeSet> {
  const folder = join(tmpdir(), `captionwalk-large-${count}${kind === 'short' ? '' : `-${kind}`}`);
  const { sources, tail, terms } = readSources(data);
  const items = Array.from({ length: count }, (_, number): LargeItem => {
    const source = number % sources.length;
    const common = tail[Math.floor(tail.length ** lot('common', source, number % 3)) - 1];
    const rare = tail[(2 * source + Number(lot('rare', number) < 0.5)) % tail.length];
    const directory = number % 2 === 0 ? '' : `roll-${Math.floor(number / 1000)}/`;
    const keywords = [...new Set([...sources[source].keywords, common, rare])];
    return {
      file: `${directory}${hash('md5', String(number)).slice(0, 12)}.jpg`,
      keywords: kind === 'tags' ? fortyTags(terms, keywords, source, number) : keywords,
      captioned: lot('captioned', number) < 0.8,
      source,
    };
  });
  const finished = `${folder}.finished`;
  if (existsSync(finished)) return { folder, items };

  // The kinds share their pictures, and so their vectors.
  const cropped = kind === 'short' ? undefined : (await layOutLargeSet(data, count)).folder;
  const caption = kind === 'prose' ? proseWriter(data) : (keywords: string[]) => keywords.join(', ');
  const waiting = items.entries();
  async function work() {
    for (const [number, { file, keywords, captioned, source }] of waiting) {
      const target = join(folder, file);
      mkdirSync(dirname(target), { recursive: true });
      if (cropped) copyFileSync(join(cropped, file), target);
      else await vary(sources[source].path, number, target);
      if (captioned) writeFileSync(target.replace(/jpg$/, 'txt'), caption(keywords, number));
    }
  }
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  writeFileSync(finished, '');
  return { folder, items };
}
