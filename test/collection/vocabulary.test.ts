import fc from 'fast-check';
import { expect, it } from 'vitest';
import { spellingsOf } from '../../src/captions/entry';
import { TermVocabulary } from '../../src/collection/vocabulary';

it('knows the same terms and spellings after captions have gone as if they had never come', () => {
  const keyword = fc.constantFrom('red fox', 'Red Fox', 'red_fox', 'RED FOX', 'hen', 'Hen');
  const caption = fc.record({ keywords: fc.array(keyword, { maxLength: 2 }), goes: fc.boolean() });
  const spelled = (vocabulary) =>
    vocabulary
      .all()
      .sort()
      .map((term) => vocabulary.spelling(term));
  fc.assert(
    fc.property(fc.array(caption), (captions) => {
      const [changed, fresh] = [new TermVocabulary(), new TermVocabulary()];
      const tally = (vocabulary, { keywords }, change) =>
        vocabulary.tally(spellingsOf({ keywords, sentences: [] }), undefined, change);
      for (const each of captions) tally(changed, each, 1);
      for (const each of captions) each.goes ? tally(changed, each, -1) : tally(fresh, each, 1);
      expect(spelled(changed)).toEqual(spelled(fresh));
    }),
  );
});
