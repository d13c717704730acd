import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Document } from '../src/captions/documents/document';
import { readDocument } from '../src/captions/documents/index';
import { tally } from '../src/captions/grouping';
import { withoutReferences } from '../src/compose/article/figure-context';
import { type ArticleSentence, analyse, sentencesOf } from '../src/compose/article/text';
import { openEngine } from '../src/engine/index';
import type { Experiment } from '../src/engine/presets';
import type { Engine, EngineOptions, Preset } from '../src/protocol/engine';
import type { ArticleModel } from '../src/protocol/sentences';
import { WITHOUT_NAMES } from './ablation';
import { printTable } from './markdown';
import { meanOf } from './mean';
import { fetchModels, STORE } from './trial';

interface Case {
  path: string;
  index: number;
  document: Document;
  /** The author's caption, without its photo credit. */
  wanted: string;
}

interface Options {
  data: string;
  book: string;
  split: 'test' | 'validation';
  preset: Preset;
  print?: boolean;
}

const MODELS: ArticleModel[] = ['overlap', 'cosine', 'kl', 'words', 'phrases'];
/** In blocks. */
const NEAR = 2;

const RULES: Record<string, (sentences: ArticleSentence[], block: number) => ArticleSentence | undefined> = {
  'First sentence': (sentences) => sentences.find(({ text }) => text.endsWith('.')),
  'The one before the figure': (sentences, figure) => sentences.findLast(({ block }) => block < figure),
  'The most central near it': (sentences, figure) => {
    const counts = tally(sentences.flatMap((sentence) => [...contentWords([sentence])]));
    const centrality = (sentence: ArticleSentence) => {
      const words = [...contentWords([sentence])];
      return words.reduce((sum, word) => sum + (counts.get(word) ?? 0), 0) / Math.sqrt(words.length || 1);
    };
    return sentences
      .filter(({ block }) => block >= figure - NEAR && block < figure + NEAR)
      .sort((a, b) => centrality(b) - centrality(a))[0];
  },
};

/** Content F1 of the first caption for each figure of a book in Markdown, beside simple rules. */
export async function articles({ data, book, split, preset, print }: Options): Promise<void> {
  const folder = join(data, book);
  const cases = readCases(folder, split);
  const rows: { name: string; texts: string[]; times?: number[] }[] = Object.entries(RULES).map(
    ([name, rule]) => ({
      name,
      texts: cases.map(({ document, index }) => {
        const prose = analyse(document, (block) => document.blocks[block].kind === 'paragraph');
        return withoutReferences(rule(prose, document.figures[index].block)?.text ?? '');
      }),
    }),
  );

  async function measure(name: string, engine: Engine, model?: ArticleModel) {
    const row = { name, texts: [] as string[], times: [] as number[] };
    for (const { path, index } of cases) {
      const start = performance.now();
      const [first] = await engine.describeFigure(path, index, { purpose: 'caption', top: 5, model });
      row.times.push(performance.now() - start);
      row.texts.push(first?.text ?? '');
    }
    rows.push(row);
    return row.texts;
  }
  async function withEngine(
    options: Partial<EngineOptions> & { experiment?: Experiment },
    job: (engine: Engine) => Promise<unknown>,
  ) {
    const engine = openEngine({ folder, store: STORE, preset, ...options });
    try {
      await engine.settled();
      await job(engine);
    } finally {
      await engine.close();
    }
  }

  await fetchModels(preset);
  await withEngine({}, async (engine) => {
    const texts = await measure('Captionwalk', engine);
    if (print) console.log(`${texts.join('\n')}\n`);
    for (const model of MODELS) await measure(`Published: ${model}`, engine, model);
  });
  if (preset !== 'paper') {
    const experiment = { rankerSettings: WITHOUT_NAMES };
    await withEngine({ experiment }, (engine) => measure('Without the file name', engine));
    await withEngine({ captionsOnly: true }, (engine) => measure('Without the picture', engine));
    await withEngine({ experiment, captionsOnly: true }, (engine) => measure('The text alone', engine));
  }

  const scores = ({ texts }: { texts: string[] }) =>
    texts.map((text, at) => contentF1(text, cases[at].wanted));
  const ours = scores(rows[Object.keys(RULES).length]);
  const time = (share: number) => (row: (typeof rows)[number]) =>
    row.times?.toSorted((a, b) => a - b)[Math.floor(share * cases.length)].toFixed(0) ?? '';
  printTable(
    `${book}, ${split} split, ${cases.length} figures, ${preset} preset`,
    [
      { heading: 'Caption', cell: ({ name }) => name },
      { heading: 'Content F1', cell: (row) => meanOf(scores(row), Number).toFixed(3), align: 'right' },
      {
        heading: 'Error of the gap',
        cell: (row) => standardError(scores(row).map((score, at) => score - ours[at])).toFixed(3),
        align: 'right',
      },
      { heading: 'Median ms', cell: time(0.5), align: 'right' },
      { heading: '95th percentile', cell: time(0.95), align: 'right' },
    ],
    rows,
  );
}

/** The odd chapters are for choosing. A figure whose file name has no chapter is a test figure. */
function readCases(folder: string, split: Options['split']): Case[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.md'))
    .sort()
    .flatMap((path) => {
      const document = readDocument(path, readFileSync(join(folder, path), 'utf8'));
      return document.figures.flatMap(({ image, caption = '' }, index) => {
        const isOdd = Number(/_(\d\d)_/.exec(image)?.[1]) % 2 === 1;
        const wanted = caption.replace(/\(credit.*/is, '').trim();
        return wanted && isOdd === (split === 'validation') ? [{ path, index, document, wanted }] : [];
      });
    });
}

function contentWords(sentences: ArticleSentence[]): Set<string> {
  const tokens = sentences.flatMap((sentence) => sentence.tokens);
  return new Set(tokens.filter(({ term }) => term).map((token) => token.text.toLowerCase()));
}

function contentF1(text: string, wanted: string): number {
  const [ours, theirs] = [text, wanted].map((each) => contentWords(sentencesOf(each)));
  return (2 * [...ours].filter((word) => theirs.has(word)).length) / (ours.size + theirs.size || 1);
}

function standardError(values: number[]): number {
  const mean = meanOf(values, Number);
  return Math.sqrt(meanOf(values, (value) => (value - mean) ** 2) / (values.length - 1));
}
