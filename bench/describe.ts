import { cpSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { textOf } from '../src/captions/caption';
import { mainSidecar } from '../src/captions/entry';
import { sentenceTerms } from '../src/captions/index';
import { keysOf, stemOf } from '../src/compose/picture/words';
import { INSTRUCTIONS, type PictureModel } from '../src/compose/writing/writers';
import { fetchModel } from '../src/engine/model';
import type { QueryContext } from '../src/engine/query-context';
import { borrowedSentences } from '../src/engine/sentences/borrowing';
import { briefFor } from '../src/engine/sentences/briefing';
import { writeSentences } from '../src/engine/sentences/write-sentences';
import { Session } from '../src/engine/session';
import { spread } from '../src/math/index';
import type { Preset } from '../src/protocol/engine';
import { isSureEnough, SURE_ENOUGH_TO_WRITE } from '../src/protocol/sentences';
import { bleu } from './bleu';
import { layOutFlickr8k, readFlickr8k } from './flickr8k-data';
import { printTable } from './markdown';
import { meanOf } from './mean';
import { checkModels, fetchModels, STORE } from './trial';

interface DescribeOptions {
  data: string;
  split: 'test' | 'validation';
  preset: Preset;
  /** A captioned folder, in place of Flickr8k. */
  folder?: string;
  limit?: number;
  dump?: string;
}

interface ScoredSet {
  title: string;
  folder: string;
  pictures: { file: string; references: string[] }[];
}

interface FirstSentence {
  file: string;
  references: string[];
  text: string;
  confidence?: number;
  firstConfidence?: number;
}

const BARE_TOKENS = 40;
const scratch = (name: string) => join(tmpdir(), 'captionwalk-bench-sets', name);

/** Validation is every third training picture, left out in turn. */
function flickr8k({ data, split, limit = Infinity }: DescribeOptions): ScoredSet {
  const all = readFlickr8k(data);
  const scored =
    split === 'test'
      ? all.filter((picture) => picture.split === 'test')
      : all.filter((picture) => picture.split === 'train').filter((_, index) => index % 3 === 0);
  return {
    title: `Flickr8k, ${split} split`,
    folder: layOutFlickr8k(all).folder,
    pictures: scored.slice(0, limit).map(({ file, captions }) => ({ file, references: captions })),
  };
}

/** A copy of a folder, in which up to a quarter of the captions are withheld. The two splits share no item. */
async function withheldFrom(
  source: string,
  { split, limit = Infinity }: DescribeOptions,
): Promise<ScoredSet> {
  const folder = scratch(`withheld-${basename(resolve(source))}`);
  rmSync(folder, { recursive: true, force: true });
  cpSync(source, folder, { recursive: true, preserveTimestamps: true, dereference: true });
  const session = new Session({ folder, store: STORE, captionsOnly: true }, {});
  await session.settled();
  const captioned = session.collections.items.sorted().filter((entry) => mainSidecar(entry));
  await session.close();
  const withheld = spread(
    captioned.filter((_, index) => index % 4 === (split === 'test' ? 0 : 2)),
    limit,
  );
  for (const entry of withheld) rmSync(join(folder, mainSidecar(entry)?.path ?? ''));
  const pictures = withheld.map((entry) => ({ file: entry.file, references: [textOf(entry)] }));
  return { title: `${basename(resolve(source))}, ${split} split`, folder, pictures };
}

function withoutCaptions({ folder, pictures }: ScoredSet): string {
  const bare = `${folder}-uncaptioned`;
  rmSync(bare, { recursive: true, force: true });
  for (const { file } of pictures) cpSync(join(folder, file), join(bare, file), { dereference: true });
  return bare;
}

/** Greedy decoding, with the instruction that does best on Flickr8k and the answer begun with "A". */
async function bareSentence(model: PictureModel): Promise<string> {
  const answer = model.encode(' A');
  while (answer.length < BARE_TOKENS && !model.decode(answer).endsWith('.')) {
    const [next] = await model.next(INSTRUCTIONS.short, [answer]);
    const token = next.reduce((best, each, at) => (each > next[best] ? at : best), 0);
    if (token === model.endToken) break;
    answer.push(token);
  }
  return model.decode(answer).trim();
}

/** The share of a sentence's content words that a reference has, plurals and -ing aside. */
function supported({ text, references }: FirstSentence): number {
  const said = new Set(references.flatMap(keysOf).map(stemOf));
  return meanOf(sentenceTerms(text), (term) => Number(said.has(stemOf(term))));
}

/** The first sentence of each method for each picture. One model serves them all, so a picture is encoded once. */
async function firstSentences({ pictures }: ScoredSet, captioned: Session, uncaptioned: Session) {
  const methods = new Map<string, FirstSentence[]>();
  for (const { file, references } of pictures) {
    const record = (method: string, caption: { text: string } = { text: '' }) =>
      methods.set(method, [...(methods.get(method) ?? []), { file, references, ...caption }]);
    const entry = captioned.collections.items.named(file);
    const [borrowed] = borrowedSentences(captioned, entry, briefFor(captioned, entry, '', { top: 1 }).brief);
    record('Borrowed unchecked', { text: borrowed?.text ?? '' });
    const model = await captioned.writer.forItem(file);
    if (!('state' in model)) {
      record('Bare model', { text: await bareSentence(model) });
      const sharing: QueryContext = Object.create(uncaptioned, { writer: { value: captioned.writer } });
      record('No captions', (await writeSentences(sharing, file, { top: 1 }))[0]);
    }
    record('With captions', (await writeSentences(captioned, file, { top: 1 }))[0]);
  }
  return [...methods];
}

/** Scores the first sentence suggested for each picture, beside the bare model's and a borrowed one. */
export async function describe(options: DescribeOptions): Promise<void> {
  const { preset, dump } = options;
  const set = options.folder ? await withheldFrom(options.folder, options) : flickr8k(options);
  await fetchModels(preset);
  if (preset === 'default') await fetchModel('smolvlm-500m');
  const sessions = [set.folder, withoutCaptions(set)].map(
    (folder) => new Session({ folder, store: STORE, preset }, {}),
  );
  try {
    for (const session of sessions) {
      await session.settled();
      checkModels(session.status);
    }
    const lack = preset === 'default' && (await sessions[0].writer.lack());
    if (lack) throw new Error(`The writing model did not serve: ${JSON.stringify(lack)}`);
    const methods = await firstSentences(set, sessions[0], sessions[1]);
    const figure = (heading: string, of: (all: FirstSentence[]) => number, digits = 3) => ({
      heading,
      cell: ([, all]: (typeof methods)[number]) => of(all).toFixed(digits).replace('NaN', ''),
      align: 'right' as const,
    });
    const offered = (all: FirstSentence[]) => all.filter(({ text }) => text);
    printTable(
      `${set.title}, ${preset}: ${set.pictures.length} pictures`,
      [
        { heading: 'Method', cell: ([label]) => label },
        figure('BLEU-4', bleu),
        figure('Supported', (all) => meanOf(offered(all), supported)),
        figure('Words', (all) => meanOf(offered(all), ({ text }) => keysOf(text).length), 1),
        figure('Offered', (all) => offered(all).length / all.length),
        figure('Sure enough to write', (all) =>
          meanOf(all, ({ confidence = 0, firstConfidence }) =>
            Number(isSureEnough({ confidence, firstConfidence }, SURE_ENOUGH_TO_WRITE)),
          ),
        ),
      ],
      methods,
    );
    if (!dump) return;
    mkdirSync(dump, { recursive: true });
    for (const [label, all] of methods) {
      const rows = all.map(
        ({ file, confidence, text }) =>
          `${join(set.folder, file)}\t${confidence?.toFixed(2) ?? ''}\t${text}\n`,
      );
      writeFileSync(join(dump, `${label.toLowerCase().replaceAll(' ', '-')}.tsv`), rows.join(''));
    }
  } finally {
    await Promise.all(sessions.map((session) => session.close()));
  }
}
