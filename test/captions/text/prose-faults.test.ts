import { expect, it } from 'vitest';
import { hasLoop, isRefusal, isUnfinished, preambleOf } from '../../../src/captions/text/prose-faults';

it.each([
  'A very, very tall man looks at the camera he is holding.',
  'a dog with a ball',
  'A logo of the letter A.',
  'A red sign says "I cannot help it".',
  'Sure-footed goats climb a cliff.',
  'Here is a dog on a beach.',
  'A black and white dog and a black and white cat.',
  'Wordmark Logo, text "MEGA", bold font',
  'Ein Hund läuft über die Wiese.',
])('finds no fault in %j', (text) => {
  expect([hasLoop(text), isUnfinished(text), isRefusal(text), preambleOf(text)]).toEqual([
    false,
    false,
    false,
    '',
  ]);
});

it('finds loops, broken ends, refusals and preambles', () => {
  expect(
    ['A man man man man.', 'The sky is blue and clear. The sky is blue and clear.'].map(hasLoop),
  ).toEqual([true, true]);
  expect(
    ['A spoon suggesting that the', 'It has a star. On top of the text', 'A cat,'].map(isUnfinished),
  ).toEqual([true, true, true]);
  expect(['I cannot identify people.', 'As an AI, I see nothing.'].map(isRefusal)).toEqual([true, true]);
  expect(preambleOf("Certainly! Here's a short description: A cat.")).toBe(
    "Certainly! Here's a short description: ",
  );
});
