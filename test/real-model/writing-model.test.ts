/** Uses the user's own cache of models, so that SmolVLM's 1 GB is downloaded only once. */
import { expect, test } from 'vitest';
import { openWritingModel } from '../../bench/greedy-answers';
import { readDemo } from '../../scripts/demo-data';

test('the first sentence names what is in the picture', async () => {
  const { tokenizer, sentence } = await openWritingModel(2);
  for (const name of ['pizza', 'bicycle']) {
    const { path } = readDemo().find(({ file }) => file.endsWith(`/${name}.webp`));
    expect(tokenizer.decode(await sentence(path)).toLowerCase()).toContain(name);
  }
  const text = 'Café 1984 <image> 雪<end_of_utterance>';
  expect(tokenizer.decode(tokenizer.encode(text))).toBe(text);
});
