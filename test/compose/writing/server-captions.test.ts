import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { sentencesIn } from '../../../src/compose/writing/clauses';
import { captionsByServer } from '../../../src/compose/writing/server-captions';
import { captionInAnswer, promptFor } from '../../../src/compose/writing/server-prompt';
import { briefWith, deskWith, styleFrom } from './scripted';

const DOG = 'A dog runs on a beach.';
const style = styleFrom([
  'A sign that reads "Joe Coffee" hangs on a wall.',
  'Two friends visit Paris in the rain.',
]);

async function answered(text: string, brief = {}, finished = true) {
  const { captions, fault } = await captionsByServer(
    async () => ({ text, finished }),
    briefWith(brief),
    deskWith(),
  );
  return captions[0]?.text ?? fault;
}

describe("a caption server's answer", () => {
  it.each([
    `Sure! Here is a caption for the image:\n\n"${DOG}"`,
    `<think>It is a dog.\nOr a cat.</think>\n${DOG}`,
    `It may be a dog.</think>${DOG}`,
    `**Caption:** A **dog** runs\r\non a \u202ebeach.\0`,
    `## Caption\n- ${DOG}<|im_end|>`,
    `\`\`\`text\n${DOG}\n\`\`\`\nLet me know if you want another!`,
  ])('is cleaned: %j', (text) => expect(captionInAnswer(text)).toBe(DOG));

  it('is always one line without control characters, whose sentences join to it', () => {
    const piece = fc.oneof(
      fc.string({ unit: 'binary' }),
      fc.constantFrom('\n', '"', '. ', '**', '<think>', '# '),
    );
    const property = fc.property(fc.array(piece), (pieces) => {
      const caption = captionInAnswer(pieces.join(''));
      expect(caption).not.toMatch(/[\p{Cc}\u2028\u2029]|^\s|\s$/u);
      expect(sentencesIn(caption).join('')).toBe(caption);
    });
    fc.assert(property, { seed: 17 });
  });

  it.each([
    ["I'm sorry, but I can't describe this image.", 'refusal'],
    [`A dog${' and a dog'.repeat(5)}.`, 'repeated itself'],
    ['A dog runs on the', 'broke off'],
    ['"…"', 'empty'],
  ])('is no caption if it is %j', async (text, fault) => expect(await answered(text)).toContain(fault));

  it('loses a last sentence that the limit cut off, and one with an unwanted word', async () => {
    const brief = { length: { words: 70, isParagraph: true }, isUnwanted: (word) => word === 'sunset' };
    expect(await answered(`${DOG} It is sunset. The sand is wet. A gull`, brief, false)).toBe(
      `${DOG} The sand is wet.`,
    );
  });

  it("keeps no name or lettering of the examples', unless the item has it", async () => {
    expect(await answered('A red mug with the words "Joe Coffee".', { style })).toBe('A red mug.');
    expect(await answered('A red mug with the word "Tea".', { style })).toBe(
      'A red mug with the word "Tea".',
    );
    expect(await answered('A man holds a sign that says, "Joe Coffee".', { style })).toBe(
      'A man holds a sign.',
    );
    expect(await answered('A dog runs in Paris.', { style })).toBe('A dog runs.');
    expect(await answered('A dog runs in Paris.', { style, isKnown: (key) => key === 'paris' })).toContain(
      'Paris',
    );
  });

  it('goes on from what is typed, whether it repeats that or not', async () => {
    for (const text of [DOG, 'runs on a beach.'])
      expect(await answered(text, { typed: 'a dog ru' })).toBe('a dog runs on a beach.');
    expect(await answered('runs on a beach.', { typed: 'A dog' })).toBe(DOG);
    expect(await answered('A cat sleeps.', { typed: 'A dog' })).toContain('did not go on');
  });
});

it("a server's prompt has the examples without their lettering, the keywords and the wishes", () => {
  const prompt = promptFor(
    briefWith({ style, keywords: ['Rex'], likely: ['beach'], instruction: 'Be dry.', language: 'de' }),
  );
  for (const part of ['Two friends visit', 'Rex', 'beach', 'Be dry.', 'German', 'about 10 words'])
    expect(prompt).toContain(part);
  expect(prompt).not.toContain('Joe');
});
