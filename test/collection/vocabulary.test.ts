import fc from 'fast-check';
import { expect, it } from 'vitest';
import { termUseIdsOf } from '../../src/captions/term-uses';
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
      const termsOf = ({ keywords }) => termUseIdsOf({ file: 'a.jpg', origins: [], keywords, sentences: [] });
      const changed = new TermVocabulary();
      for (const each of captions) changed.tally(termsOf(each), 1);
      for (const each of captions) if (each.goes) changed.tally(termsOf(each), -1);
      const fresh = TermVocabulary.of(captions.filter(({ goes }) => !goes).map(termsOf));
      expect(changed.captionsIn('')).toBe(fresh.captionsIn(''));
      expect(spelled(changed)).toEqual(spelled(fresh));
    }),
  );
});
