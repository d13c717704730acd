import { parseCaption } from '../../../src/captions/index';
import { type Brief, lengthFor } from '../../../src/compose/writing/brief';
import type { Desk } from '../../../src/compose/writing/checks';
import { houseStyleOf, PLAIN_STYLE, type Shows } from '../../../src/compose/writing/house-style';
import type { PictureModel } from '../../../src/compose/writing/writers';

const piecesOf = (text: string) => text.match(/ ?\p{L}+| ?\S| /gu) ?? [];

/** A model that gives these answers with these probabilities. Its tokens are words and marks. */
export function scriptedModel(answers: Record<string, number>): PictureModel & { instructions: Set<string> } {
  const vocabulary = [''];
  const encode = (text: string) =>
    piecesOf(text).map((piece) =>
      vocabulary.includes(piece) ? vocabulary.indexOf(piece) : vocabulary.push(piece) - 1,
    );
  const scripts = Object.entries(answers).map(([text, weight]) => ({
    tokens: [...encode(` ${text}`), 0],
    weight,
  }));
  const instructions = new Set<string>();
  return {
    instructions,
    encode,
    decode: (tokens) => tokens.map((token) => vocabulary[token]).join(''),
    endToken: 0,
    async next(instruction, soFar) {
      instructions.add(instruction);
      return soFar.map((answer) => {
        const fitting = scripts.filter(({ tokens }) => answer.every((token, at) => tokens[at] === token));
        const total = fitting.reduce((sum, { weight }) => sum + weight, 0);
        const next = new Float32Array(vocabulary.length).fill(-Infinity);
        for (const { tokens, weight } of fitting)
          next[tokens[answer.length]] = Math.log(Math.exp(next[tokens[answer.length]]) + weight / total);
        return next;
      });
    },
  };
}

export const styleFrom = (texts: string[], shows: Shows = () => undefined, inDirectory = true) =>
  houseStyleOf(
    texts.map((text) => ({ caption: parseCaption(text), likeness: 0, inDirectory })),
    shows,
  );

export const briefWith = (given: Partial<Brief> = {}): Brief => ({
  top: 3,
  style: PLAIN_STYLE,
  length: lengthFor(undefined, given.style ?? PLAIN_STYLE),
  language: '',
  typed: '',
  keywords: [],
  likely: [],
  isKnown: () => false,
  isUnwanted: () => false,
  ...given,
});

export const deskWith = (given: Partial<Desk> = {}): Desk => ({
  fitOf: async () => undefined,
  onDraft() {},
  ...given,
});
