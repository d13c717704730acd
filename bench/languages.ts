import { copyFileSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, parse } from 'node:path';
import german from 'emojibase-data/de/data.json';
import type { LabelledPicture } from '../scripts/demo-layout';
import { termOf } from '../src/captions/index';
import type { Engine } from '../src/protocol/engine';
import { accuracy, f1At5, keysPerKeyword, type RankedCase } from '../src/suggest/tuning/metrics';
import { printTable } from './markdown';
import { type QualityOptions, SCORE_COLUMNS, type Scores, SUGGESTED } from './quality';
import { readSet } from './sets';
import { withSettledEngine } from './trial';

type Translated = LabelledPicture & { translated: string[] };

const codeOf = (name: string) => name.toLowerCase().split('.')[0].replaceAll('-fe0f', '');
const sidecarOf = (file: string, language: string) => `${parse(file).name}.${language}.txt`;

/** German suggestions and completion on the demo's emoji, with and without each picture's English sidecar. */
export async function languages(options: QualityOptions): Promise<void> {
  const set = readSet('demo', { ...options, names: false });
  const tags = new Map(german.map(({ hexcode, tags = [] }) => [codeOf(hexcode), tags]));
  const pictures = set.pictures
    .map((picture) => ({ ...picture, translated: tags.get(codeOf(basename(picture.path))) ?? [] }))
    .filter(({ translated }) => translated.length > 0);
  const heldOut = pictures.filter(({ split }) => split === 'test');
  const folder = join(tmpdir(), 'captionwalk-bench-sets', 'demo-languages');
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  for (const { file, path } of pictures) copyFileSync(path, join(folder, file));

  const captioned = pictures.filter(({ split }) => split === 'train');
  const stages = [
    { method: 'German captions alone', language: 'de', gaining: captioned },
    { method: 'English on the other pictures', language: 'en', gaining: captioned },
    { method: "With the picture's English sidecar", language: 'en', gaining: heldOut },
  ];
  const rows: Scores[] = [];
  for (const { method, language, gaining } of stages) {
    for (const { file, keywords, translated } of gaining) {
      const words = language === 'de' ? translated : keywords;
      writeFileSync(join(folder, sidecarOf(file, language)), `${words.join(', ')}\n`);
    }
    const trial = { folder, pictures, captioned: gaining === heldOut ? pictures : captioned, heldOut };
    const scores = await withSettledEngine(trial, { preset: options.preset }, (engine) =>
      inGerman(engine, heldOut),
    );
    rows.push({ method, ...scores });
  }
  printTable(
    `${set.title}, in German: ${captioned.length} training captions, ${heldOut.length} items scored`,
    SCORE_COLUMNS,
    rows,
  );
}

async function inGerman(engine: Engine, pictures: Translated[]): Promise<Omit<Scores, 'method'>> {
  const termsIn = (list: { term: string }[]) => list.map(({ term }) => termOf(term));
  const cases: (RankedCase & { file: string })[] = [];
  for (const { file, translated } of pictures) {
    const suggestions = await engine.suggest(file, {
      top: Math.max(SUGGESTED, translated.length),
      language: 'de',
    });
    cases.push({ file, truth: [...new Set(translated.map(termOf))], ranked: termsIn(suggestions) });
  }
  const keys = await keysPerKeyword(
    cases.map(({ file, truth }) => ({
      truth,
      async list(entered, typed) {
        const completions = await engine.complete(file, [...entered, typed].join(', '), undefined, {
          language: 'de',
        });
        return termsIn(completions?.items ?? []);
      },
    })),
  );
  return { accuracy: accuracy(cases), f1: f1At5(cases), keys };
}
