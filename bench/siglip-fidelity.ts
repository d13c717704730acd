import { readFileSync } from 'node:fs';
import { decodePixels, type Size } from '../src/features/decode/index';
import { dot } from '../src/math/index';
import { InferenceService } from '../src/models/inference';
import { readFlickr8k } from './flickr8k-data';
import { printTable } from './markdown';
import { difference, meanOf } from './mean';
import { runPeer } from './peer';
import { readSet, sample } from './sets';
import { findFiles, readyModel } from './weights';

/** Flickr8k's pictures already have the tower's size, so they show the rounding apart from the resizing. */
const UNRESIZED = 40;

/** Both towers in eight bits, against PyTorch in fp32 with the publisher's resizing, on training pictures alone. */
export async function siglipFidelity({ data, count }: { data: string; count: number }): Promise<void> {
  const photos = sample(
    readSet('corel5k', { split: 'test', data }).pictures.filter(
      ({ split, keywords }) => split === 'train' && keywords.length > 0,
    ),
    count,
    'fidelity',
  );
  const unresized = sample(
    readFlickr8k(data).filter(({ split }) => split === 'train'),
    UNRESIZED,
    'fidelity',
  );
  const terms = [...new Set(photos.flatMap(({ keywords }) => keywords))];
  const pictures = [...photos, ...unresized].map(({ path }) => path);
  const texts = [
    ...terms.map((term) => `a photo of ${term}.`),
    ...unresized.map(({ captions }) => captions[0]),
  ];

  const [model, inference] = [await readyModel('siglip2-base'), new InferenceService()];
  const decodable = pictures.map((path) => ({
    pixels: (size: Size) => decodePixels(readFileSync(path), size),
  }));
  const ours: Float32Array[] = [];
  for (const input of [...decodable, ...texts]) ours.push(await inference.infer(model, input));
  const [weights, tokenizer] = findFiles('siglip2-base');
  const exact = runPeer<number[][]>(
    'torch_siglip.py',
    JSON.stringify({ weights, tokenizer, pictures, texts }),
  ).map((vector) => Float32Array.from(vector));

  const cosines = ours.map((vector, index) => dot(vector, exact[index]));
  const groups = Object.entries({
    'Corel5k pictures, each resized its own way': photos,
    'Flickr8k pictures': unresized,
    Terms: terms,
    Sentences: unresized,
  });
  printTable(
    "SigLIP 2: cosines to PyTorch's embeddings",
    [
      { heading: 'Inputs', cell: ({ title, values }) => `${values.length} ${title}` },
      { heading: 'Mean', align: 'right', cell: ({ values }) => meanOf(values, Number).toFixed(4) },
      { heading: 'Least', align: 'right', cell: ({ values }) => Math.min(...values).toFixed(4) },
    ],
    groups.map(([title, { length }]) => ({ title, values: cosines.splice(0, length) })),
  );

  const [ourAccuracies, exactAccuracies] = [ours, exact].map((vectors) =>
    photos.map(({ keywords }, photo) => {
      const scored = terms.map((term, index) => ({
        term,
        score: dot(vectors[photo], vectors[pictures.length + index]),
      }));
      const first = scored.sort((a, b) => b.score - a.score).slice(0, keywords.length);
      return meanOf(first, ({ term }) => Number(keywords.includes(term)));
    }),
  );
  const [here, there] = [ourAccuracies, exactAccuracies].map((each) => meanOf(each, Number).toFixed(3));
  console.log(
    `Zero-shot accuracy on Corel5k: ${here}, and ${there} in PyTorch (${difference(ourAccuracies, exactAccuracies)} points).`,
  );
}
