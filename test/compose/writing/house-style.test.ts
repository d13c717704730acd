import { describe, expect, it } from 'vitest';
import { lengthFor } from '../../../src/compose/writing/brief';
import { PLAIN_STYLE, withFirstLetter, withStop } from '../../../src/compose/writing/house-style';
import { styleFrom } from './scripted';

const SUBJECTS = ['a dog on a beach', 'a dog in the snow', 'a dog with a ball'];

describe('the house style', () => {
  it('is plain without prose to go by', () => {
    expect(styleFrom([])).toEqual(PLAIN_STYLE);
    expect(styleFrom(['dog, beach', 'cat, long hair, blue eyes'])).toEqual(PLAIN_STYLE);
  });

  it("has the directory's trigger word, and never another directory's", () => {
    const texts = SUBJECTS.map((subject) => `ohwx, A photo of ${subject}.`);
    const shows = (word) => (word === 'ohwx' ? undefined : word === 'photo');
    expect(styleFrom(texts, shows)).toMatchObject({ lead: 'ohwx, ', opening: 'A photo of ' });
    expect(styleFrom(texts, shows, false)).toMatchObject({ lead: '', opening: 'A photo of ' });
    const inline = ['sitting on a bench', 'in a red coat', 'at the beach'].map(
      (rest) => `photo of ohwx ${rest}`,
    );
    expect(styleFrom(inline, shows).opening).toBe('photo of ohwx ');
    expect(styleFrom(inline, shows, false).opening).toBe('photo of ');
  });

  it('opens with a subject only if the picture shows it', () => {
    const texts = SUBJECTS.map((subject) => `A photo of ${subject}.`);
    expect(styleFrom(texts, () => true).opening).toBe('A photo of a dog ');
    expect(styleFrom(texts, (word) => word === 'photo').opening).toBe('A photo of ');
  });

  it("takes no subject from one picture's several sentences", () => {
    expect(
      styleFrom(['A gymnast leaps high .\nA gymnast is in the air .\nA gymnast jumps up .']).opening,
    ).toBe('');
  });

  it("tells several people's sentences from one paragraph", () => {
    const lines = 'A dog runs on the grass .\nA brown dog is running outside .\nThe dog plays in a park .';
    expect(styleFrom([lines, lines])).toMatchObject({ isParagraph: false, words: 6, stop: ' .' });
    const paragraph = 'A logo with a fox. It has a red tail.\n\nThe word "Fox" is below it.';
    expect(styleFrom([paragraph, paragraph])).toMatchObject({ isParagraph: true, words: 16, quotes: true });
  });

  it('opens a list of phrases up to its lettering', () => {
    const texts = ['MEGA', 'Latte', 'Fish'].map(
      (name) =>
        `Wordmark Logo, text "${name}", bold geometric font, plain black background, retro arcade style`,
    );
    expect(styleFrom(texts)).toMatchObject({ lead: 'Wordmark Logo, ', opening: 'text "', stop: '' });
    expect(styleFrom([texts[0], texts[0], texts[0]]).lead).toBe('Wordmark Logo, ');
  });

  it('gives a text its letter case and stop', () => {
    const lower = styleFrom([
      'a dog runs on the grass',
      'two cats sit on a wall',
      'the sun sets over a hill',
    ]);
    expect(withStop(withFirstLetter('A fox sleeps.', lower), lower)).toBe('a fox sleeps');
    expect(withFirstLetter('NASA launches a rocket', lower)).toBe('NASA launches a rocket');
    expect(withStop(withFirstLetter('a fox sleeps', PLAIN_STYLE), PLAIN_STYLE)).toBe('A fox sleeps.');
  });

  it('knows when it is not English', () => {
    expect(styleFrom(['Ein Hund läuft über die Wiese.']).isEnglish).toBe(false);
    expect(styleFrom(['一只狗在草地上跑。']).isEnglish).toBe(false);
  });

  it("gives way to the user's length, if that is one", () => {
    const long = { ...PLAIN_STYLE, words: 150, isParagraph: true };
    expect(lengthFor(undefined, long)).toEqual({ words: 150, isParagraph: true });
    expect(lengthFor('short', long)).toEqual({ words: 12, isParagraph: false });
    expect(lengthFor(50, PLAIN_STYLE)).toEqual({ words: 50, isParagraph: true });
    expect(() => lengthFor(0, long)).toThrow('a number of words');
  });
});
