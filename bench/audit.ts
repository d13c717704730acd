import { hash } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import sharp, { type Sharp } from 'sharp';
import type { LabelledPicture } from '../scripts/demo-layout';
import { groupBy } from '../src/captions/grouping';
import type { Finding, FindingKind } from '../src/protocol/audit';
import type { Preset } from '../src/protocol/engine';
import { readCorel5k } from './corel5k-data';
import { printTable } from './markdown';
import { readSet, type SetOptions, sample } from './sets';
import { layOutTrial, withSettledEngine } from './trial';

type Options = Pick<SetOptions, 'split'> & { data: string; preset: Preset; only?: 'keywords' | 'copies' };

const PLANTED = 50;
const THEMES = 10;
const ORIGINALS = 600;
const COPIES_OF_A_KIND = 20;

const resized = (picture: Sharp, width: number, share: number) => picture.resize(Math.round(width * share));
const cropped = (picture: Sharp, width: number, height: number, [left, top, right, bottom]: number[]) =>
  picture.extract({
    left: Math.round(left * width),
    top: Math.round(top * height),
    width: Math.round((1 - left - right) * width),
    height: Math.round((1 - top - bottom) * height),
  });

const COPIES: Record<string, (picture: Sharp, width: number, height: number) => Sharp> = {
  'Half size': (picture, width) => resized(picture, width, 0.5).webp({ quality: 80 }),
  'Double size': (picture, width) => resized(picture, width, 2).png(),
  'JPEG 75': (picture) => picture.flatten({ background: 'white' }).jpeg({ quality: 75 }),
  'JPEG 20': (picture) => picture.flatten({ background: 'black' }).jpeg({ quality: 20 }),
  'Half size, JPEG 50': (picture, width) =>
    resized(picture, width, 0.5).flatten({ background: 'white' }).jpeg({ quality: 50 }),
  '5% off each side': (picture, ...size) => cropped(picture, ...size, [0.05, 0.05, 0.05, 0.05]).webp(),
  '8% off two sides': (picture, ...size) => cropped(picture, ...size, [0.08, 0, 0, 0.08]).webp(),
};

/** Plants wrong keywords and copies in training pictures. The two splits share no picture. */
export async function audit(options: Options): Promise<void> {
  const { split, data, only } = options;
  const isOurs = (_: unknown, index: number) => index % 2 === (split === 'test' ? 1 : 0);
  const training = readCorel5k(data).filter(
    (picture) => picture.split === 'train' && picture.keywords.length > 0,
  );
  const themes = [...groupBy(training, ({ theme }) => theme)]
    .sort(([a], [b]) => Number(a) - Number(b))
    .filter(isOurs);
  const corel = themes.flatMap(([, pictures]) => pictures);
  const demo = readSet('demo', { split: 'test' }).pictures.filter((picture) => picture.split === 'train');

  if (only !== 'copies') {
    const byTheme = themes
      .sort(([a], [b]) => draw(a, 2 ** 30) - draw(b, 2 ** 30))
      .slice(0, THEMES)
      .flatMap(([theme, pictures]) =>
        pictures.map((picture) => ({ ...picture, keywords: [`theme ${theme}`] })),
      );
    await wrongKeywords(options, { 'Corel5k themes': byTheme, 'Corel5k keywords': corel });
  }
  if (only !== 'keywords') {
    const emoji = split === 'test' ? demo.slice(demo.length >> 1) : demo.slice(0, demo.length >> 1);
    await copies(options, { Corel5k: sample(corel, ORIGINALS, split), 'Demo emoji': emoji });
  }
}

const draw = (seed: string, count: number) => Number.parseInt(hash('sha256', seed).slice(0, 8), 16) % count;

function auditOf(
  name: string,
  pictures: LabelledPicture[],
  { preset, split }: Options,
  kinds?: FindingKind[],
) {
  const trial = layOutTrial({ name: `audit ${name} ${split}`, title: name, pictures });
  return withSettledEngine(trial, { preset }, async (engine) => {
    const start = performance.now();
    const findings = await engine.audit({ kinds });
    return { findings, milliseconds: (performance.now() - start) / pictures.length };
  });
}

/** A wrong keyword is drawn from another picture's caption, so common terms are planted more often. */
async function wrongKeywords(options: Options, sets: Record<string, LabelledPicture[]>): Promise<void> {
  const rows = [];
  for (const [name, pictures] of Object.entries(sets)) {
    const uses = pictures.flatMap(({ keywords }) => keywords);
    const planted = new Map(
      sample(pictures, PLANTED, options.split).map(({ file, keywords }) => {
        const lacking = uses.filter((keyword) => !keywords.includes(keyword));
        return [file, lacking[draw(file, lacking.length)]];
      }),
    );
    const spoilt = pictures.map((picture) => ({
      ...picture,
      keywords: picture.keywords.concat(planted.get(picture.file) ?? []),
    }));
    const clean = await auditOf(name, pictures, options);
    const { findings, milliseconds } = await auditOf(name, spoilt, options);
    const hits = (list: Finding[]) =>
      list
        .slice(0, PLANTED)
        .filter(({ kind, file = '', term }) => kind === 'doubtful' && planted.get(file) === term).length;
    rows.push({
      Set: name,
      Items: pictures.length,
      'In the first 50': hits(findings),
      'In the first 50 doubtful': hits(findings.filter(({ kind }) => kind === 'doubtful')),
      'Findings with none planted': [...groupBy(clean.findings, ({ kind }) => kind)]
        .map(([kind, { length }]) => `${length} ${kind}`)
        .join(', '),
      'ms an item': milliseconds.toFixed(1),
    });
  }
  print(`${PLANTED} wrong keywords`, options, rows);
}

async function copies(options: Options, sets: Record<string, LabelledPicture[]>): Promise<void> {
  const folder = join(tmpdir(), 'captionwalk-bench-copies');
  mkdirSync(folder, { recursive: true });
  const kinds = Object.keys(COPIES);
  const rows = [];
  for (const [name, originals] of Object.entries(sets)) {
    const made: (LabelledPicture & { kind: string; original: string })[] = [];
    for (const [index, original] of sample(originals, kinds.length * COPIES_OF_A_KIND, 'copies').entries()) {
      const kind = kinds[index % kinds.length];
      const { width, height } = await sharp(original.path).metadata();
      const { data, info } = await COPIES[kind](sharp(original.path), width, height).toBuffer({
        resolveWithObject: true,
      });
      const file = `${hash('sha256', data).slice(0, 12)}.${info.format}`;
      writeFileSync(join(folder, file), data);
      made.push({ ...original, file, path: join(folder, file), kind, original: original.file });
    }
    const { findings } = await auditOf(`${name} copies`, [...originals, ...made], options, ['duplicate']);
    const pairs = new Set(findings.map(({ file, other }) => [file, other].sort().join()));
    const found = made.filter(({ file, original }) => pairs.has([file, original].sort().join()));
    rows.push({
      Set: name,
      Originals: originals.length,
      ...Object.fromEntries(kinds.map((kind) => [kind, found.filter((copy) => copy.kind === kind).length])),
      'Other pairs': pairs.size - found.length,
    });
  }
  print(`Copies found, of ${COPIES_OF_A_KIND} of each kind`, options, rows);
}

function print(title: string, { preset, split }: Options, rows: Record<string, string | number>[]): void {
  const columns = Object.keys(rows[0]).map((heading) => ({
    heading,
    cell: (row: (typeof rows)[0]) => row[heading],
  }));
  printTable(`${title}: ${preset} preset, ${split} split`, columns, rows);
}
