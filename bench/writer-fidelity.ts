import { sum } from '../src/math/index';
import { PICTURE_TOKENS } from '../src/models/smolvlm/picture';
import {
  INSTRUCTION,
  likeliestOf,
  MOST_TOKENS,
  openWritingModel,
  type TorchAnswer,
  torchAnswers,
  trainingPhotos,
  type WriterTrial,
} from './greedy-answers';
import { printTable } from './markdown';
import { meanOf } from './mean';

/** The writing model in eight bits, against PyTorch in fp32 with the publisher's resizing. */
export async function writerFidelity({ data, count, threads }: WriterTrial): Promise<void> {
  const paths = trainingPhotos(data, count).map(({ path }) => path);
  const exact = torchAnswers(
    paths.map((path) => ({ path, fewest: 0, most: MOST_TOKENS })),
    threads,
  );
  await compareAnswers(paths, exact, threads);
}

export async function compareAnswers(paths: string[], exact: TorchAnswer[], threads: number): Promise<void> {
  const { tokenizer, next, sentence } = await openWritingModel(threads);
  const { before, after } = tokenizer.prompt(INSTRUCTION);
  if (
    `${[...before, ...after]}` !==
    `${exact[0].prompt.filter((_, at) => at < before.length || at >= before.length + PICTURE_TOKENS)}`
  )
    throw new Error("The prompt's tokens differ from PyTorch's.");

  const places: { agrees: boolean; divergence: number }[] = [];
  const sentences: { ours: string; theirs: string }[] = [];
  for (const [index, { tokens, likeliest, logProbabilities }] of exact.entries()) {
    const predictions = await next(
      paths[index],
      tokens.map((_, at) => tokens.slice(0, at)),
    );
    for (const [at, prediction] of predictions.entries()) {
      const ours = likeliest[at].map((token) => prediction[token]);
      places.push({
        agrees: likeliestOf(prediction) === tokens[at],
        divergence: divergence(logProbabilities[at], ours),
      });
    }
    const ours = tokenizer.decode(await sentence(paths[index]));
    sentences.push({ ours, theirs: tokenizer.decode(tokens).replace(/\..*/s, '.') });
  }

  const differing = sentences.filter(({ ours, theirs }) => ours !== theirs);
  printTable(
    'First sentences that differ',
    [
      { heading: 'Captionwalk', cell: ({ ours }) => ours },
      { heading: 'PyTorch', cell: ({ theirs }) => theirs },
    ],
    differing,
  );
  const divergences = places.map(({ divergence }) => divergence);
  console.log(`${paths.length - differing.length} of ${paths.length} first sentences are the same.`);
  console.log(
    `Along PyTorch's ${places.length} tokens, the likeliest is the same at ${meanOf(places, ({ agrees }) => Number(agrees)).toFixed(3)} of them.`,
  );
  console.log(
    `The KL divergence has a mean of ${meanOf(divergences, Number).toFixed(4)}, and is at most ${Math.max(...divergences).toFixed(3)}.`,
  );
}

/** From the log probabilities of PyTorch's likeliest tokens. All other tokens count as one. */
function divergence(exact: number[], ours: number[]): number {
  const [p, q] = [exact, ours].map((logs) => [
    ...logs,
    Math.log(Math.max(1 - sum(logs.map(Math.exp)), 1e-6)),
  ]);
  return sum(p.map((log, at) => Math.exp(log) * (log - q[at])));
}
