/** The bare writing model's likeliest answers, here and in `transformers`. */
import { readFileSync } from 'node:fs';
import { decodablePicture } from '../src/features/picture/index';
import type { KeyedPicture } from '../src/models/smolvlm/predictor';
import { ChatTokenizer } from '../src/models/smolvlm/tokenizer';
import { WritingModel } from '../src/models/smolvlm/writing-model';
import { readFlickr8k } from './flickr8k-data';
import { runPeer } from './peer';
import { sample } from './sets';
import { findFiles, readyModel } from './weights';

export const INSTRUCTION = 'Write a short caption for this photo.';
export const MOST_TOKENS = 40;

export interface WriterTrial {
  data: string;
  count: number;
  threads: number;
}

export interface TorchAnswer {
  /** In milliseconds, from the picture's file to the last token. */
  wall: number;
  processor: number;
  prompt: number[];
  tokens: number[];
  /** For each of `tokens`, the likeliest tokens in its place. */
  likeliest: number[][];
  logProbabilities: number[][];
}

export const trainingPhotos = (data: string, count: number) =>
  sample(
    readFlickr8k(data).filter(({ split }) => split === 'train'),
    count,
    'fidelity',
  );

export function likeliestOf(prediction: Float32Array): number {
  let best = 0;
  for (let token = 1; token < prediction.length; token++)
    if (prediction[token] > prediction[best]) best = token;
  return best;
}

export async function openWritingModel(threads: number) {
  const prepared = await readyModel('smolvlm-500m');
  const [model, tokenizer] = [
    new WritingModel(prepared, threads),
    new ChatTokenizer(prepared.files.vocabulary.path),
  ];
  const pictureAt = (path: string): KeyedPicture => ({
    key: path,
    open: () => decodablePicture(readFileSync(path)),
  });
  const next = (path: string, answers: number[][]) => model.next(pictureAt(path), INSTRUCTION, answers);
  const endsSentence = (token: number) =>
    token === tokenizer.endToken || tokenizer.decode([token]).endsWith('.');

  /** The tokens of the answer's first sentence. */
  async function sentence(path: string): Promise<number[]> {
    const tokens: number[] = [];
    while (tokens.length < MOST_TOKENS && !tokens.some(endsSentence))
      tokens.push(likeliestOf((await next(path, [tokens]))[0]));
    return tokens;
  }
  return { tokenizer, next, sentence };
}

/** Each answer has between `fewest` and `most` tokens. */
export function torchAnswers(pictures: { path: string; fewest: number; most: number }[], threads: number) {
  const [weights, tokenizer] = findFiles('smolvlm-500m');
  const problem = { weights, tokenizer, pictures, threads, instruction: INSTRUCTION };
  return runPeer<TorchAnswer[]>('torch_smolvlm.py', JSON.stringify(problem));
}
