import { keysOf } from '../src/compose/picture/words';
import { descriptionsOf, neighboursOf } from '../src/engine/sentences/write-sentences';
import { Session } from '../src/engine/session';
import type { Preset } from '../src/protocol/engine';
import { bleu } from './bleu';
import { layOutFlickr8k, readFlickr8k } from './flickr8k-data';
import { printTable } from './markdown';
import { meanOf } from './mean';
import { checkModels, fetchModels, STORE } from './trial';

interface DescribeOptions {
  data: string;
  split: 'test' | 'validation';
  preset: Preset;
  show?: number;
}

const CONSENSUS_PICTURES = 15;
const CANDIDATES = 5;

/** BLEU-4 of the first candidate on Flickr8k. Validation is every third training picture, left out in turn. */
export async function describe({ data, split, preset, show = 0 }: DescribeOptions): Promise<void> {
  const pictures = readFlickr8k(data);
  const scored =
    split === 'test'
      ? pictures.filter((picture) => picture.split === 'test')
      : pictures.filter((picture) => picture.split === 'train').filter((_, index) => index % 3 === 0);
  const { folder } = layOutFlickr8k(pictures);
  await fetchModels(preset);
  const session = new Session({ folder, store: STORE, preset }, {});
  try {
    await session.settled();
    checkModels(session.status);
    const runs = scored.map(({ file, captions }) => {
      const start = process.cpuUsage();
      const [ours] = descriptionsOf(session, file, CANDIDATES);
      const { user, system } = process.cpuUsage(start);
      const time = (user + system) / 1000;
      const nearest = neighboursOf(session.collections.at(file), file)
        .sort((a, b) => b.cosine - a.cosine || b.weight - a.weight)
        .slice(0, CONSENSUS_PICTURES)
        .map(({ sentences }) => sentences);
      return { references: captions, ours: ours?.text ?? '', nearest, time };
    });

    const methods: [string, (run: (typeof runs)[number]) => string][] = [
      ['Ours', ({ ours }) => ours],
      [`Plain consensus of ${CONSENSUS_PICTURES} pictures`, ({ nearest }) => mostCentral(nearest.flat())],
      ["The nearest picture's first sentence", ({ nearest }) => nearest[0]?.[0] ?? ''],
    ];
    printTable(
      `Flickr8k, ${split} split, ${preset}: ${runs.length} pictures`,
      [
        { heading: 'Method', cell: ({ label }) => label },
        { heading: 'BLEU-4', cell: ({ answers }) => bleu(answers).toFixed(3), align: 'right' },
        {
          heading: 'Different sentences',
          cell: ({ answers }) => new Set(answers.map(({ text }) => text)).size,
          align: 'right',
        },
      ],
      methods.map(([label, textOf]) => ({
        label,
        answers: runs.map((run) => ({ ...run, text: textOf(run) })),
      })),
    );
    const times = runs.map(({ time }) => time).sort((a, b) => a - b);
    const [median, longest] = [times[times.length >> 1], Math.max(...times)].map(Math.round);
    console.log(`${CANDIDATES} candidates, in processor time: median ${median} ms, longest ${longest} ms`);
    for (const { ours } of runs.slice(0, show)) console.log(ours);
  } finally {
    await session.close();
  }
}

/** The sentence with the highest mean F1 of words against the others. */
function mostCentral(sentences: string[]): string {
  const words = sentences.map((text) => new Set(keysOf(text)));
  const f1 = (a: Set<string>, b: Set<string>) =>
    (2 * [...a].filter((key) => b.has(key)).length) / (a.size + b.size);
  const scores = words.map((own) => meanOf(words, (other) => f1(own, other)));
  return sentences[scores.indexOf(Math.max(...scores))] ?? '';
}
