import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { isCaptionName } from '../../src/captions/index';
import { listsIn } from './text/lists-in';

describe('keywords', () => {
  it.each([
    ['grey heron, reeds\r\n', ['grey heron', 'reeds']],
    ['grey heron,reeds', ['grey heron', 'reeds']],
    ['  heron ,, reeds , \n\n', ['heron', 'reeds']],
    ['heron\rreeds\r', ['heron', 'reeds']],
    ['heron, reeds,\nmist, dawn', ['heron', 'reeds', 'mist', 'dawn']],
    ['heron; ;d; ;); reeds', ['heron', ';d', ';)', 'reeds']],
    ['heron;dawn;pond', ['heron', 'dawn', 'pond']],
    ['steins;gate, lab coat', ['steins;gate', 'lab coat']],
    ['鷺，葦、霧', ['鷺', '葦', '霧']],
    ['sks ||| heron ;;; reeds, mist', ['sks', 'heron', 'reeds', 'mist']],
    ['{red, shiny|blue} car, (wet, dark:1.2)', ['{red, shiny|blue} car', '(wet, dark:1.2)']],
    ['creator:jo\nseries:birds\n', ['creator:jo', 'series:birds']],
    ['heron, reeds, mist.', ['heron', 'reeds', 'mist']],
    ['', []],
  ])('reads %j', (text, keywords) => {
    expect(listsIn(text)).toEqual({ keywords, sentences: [] });
  });

  const lookalikes = [
    'looking at viewer',
    'hand on own hip',
    'one eye closed',
    'two side up',
    'St. Louis',
    'Mr. Bean',
    'k-on!',
    'd.va',
    'love live! sunshine!!',
    'Washington D.C.',
    'Museum of Modern Art',
    'black and white',
    '>_<',
    ':d',
    ';)',
    ':(',
    '1.50',
    '2024',
    '...',
    '!?',
  ];
  it.each(lookalikes)('keeps %j whole, alone and anywhere in a list', (keyword) => {
    for (const keywords of [[keyword], [keyword, 'sky'], ['sky', keyword], ['sky', keyword, ':)', 'sea']]) {
      for (const separator of [', ', '\n']) {
        expect(listsIn(keywords.join(separator))).toEqual({ keywords, sentences: [] });
      }
    }
  });

  it.each([
    'the legend of zelda: breath of the wild',
    'that time i got reincarnated as a slime',
    'dungeon ni deai wo motomeru no wa machigatteiru darou ka',
    'kono subarashii sekai ni shukufuku wo!',
    'a certain magical index',
    '10,000 maniacs',
  ])('takes %j among keywords for a keyword', (title) => {
    const keywords = ['1girl', 'solo', title, 'smile'];
    expect(listsIn(keywords.join(', '))).toEqual({ keywords, sentences: [] });
    expect(listsIn(keywords.join('\n'))).toEqual({ keywords, sentences: [] });
  });
});

describe('sentences', () => {
  it.each([
    'A heron waits, watches and strikes.',
    'a woman in a red dress, standing on a beach',
    'A dog runs .',
    'Herons fishing.',
    'a tall, thin man waits at a bus stop',
    'a flag with red, white, and blue stripes',
    'At dawn, a heron stands in the reeds.',
    'Mr. Bean drives a car through St. Louis.',
    'A sign says "keep out."',
    'a sign that says &quot;open&quot; hangs on a door',
    'ein Reiher, der im Schilf steht und wartet',
    'un héron debout dans les roseaux',
    'Цапля стоит в камышах, ожидая рыбу.',
    '一只苍鹭站在芦苇丛中，等待着鱼。',
    '白い鳥が川の中に立っている',
  ])('reads %j as one sentence', (text) => {
    expect(listsIn(text)).toEqual({ keywords: [], sentences: [text] });
  });

  it.each([
    [
      'A heron waits. It is grey.\nA bird stands still.',
      [],
      ['A heron waits.', 'It is grey.', 'A bird stands still.'],
    ],
    ['ohwx, a photo of a man sitting on a bench', ['ohwx'], ['a photo of a man sitting on a bench']],
    ['ohwx, A man sits on a bench.', ['ohwx'], ['A man sits on a bench.']],
    ['A heron waits. reeds, mist', ['reeds', 'mist'], ['A heron waits.']],
    ['A heron waits., reeds', ['reeds'], ['A heron waits.']],
    ['reeds, mist. A heron waits.', ['reeds', 'mist'], ['A heron waits.']],
    ['a heron in a pond\nreeds, mist', ['reeds', 'mist'], ['a heron in a pond']],
    ['a girl in a boat, solo, looking at viewer', ['solo', 'looking at viewer'], ['a girl in a boat']],
    ['1girl, solo, hat, a girl in a boat', ['1girl', 'solo', 'hat'], ['a girl in a boat']],
  ])('parts keywords from sentences in %j', (text, keywords, sentences) => {
    expect(listsIn(text)).toEqual({ keywords, sentences });
  });
});

describe('other text', () => {
  it.each([
    '3 0.5 0.25 0.1 0.2',
    '10,20,90,20,90,40,10,40,EXIT\n12,50,80,50,80,70,12,70,OPEN',
    '# crawlers\nUser-agent: *\nAllow: /',
    'Some Font\n\nPermission is hereby granted, free of charge, to anyone',
    'heron, reeds\nNegative prompt: blurry\nSteps: 20, Sampler: Euler',
    '# Birds\n\nPictures from the lake.',
    '{"width": 640}',
    'numpy==2.1\npillow>=10',
    '[camera]\niso = 200\nflash = off',
    '2024-05-01 10:00:01 started\n2024-05-01 10:00:02 done',
    'import os\nprint(os.name);',
    'name\tage\nJo\t31',
  ])('does not take %j for a caption', (text) => {
    expect(listsIn(text)).toBeUndefined();
  });

  it('knows other files by name, but not pictures of similar things', () => {
    expect(
      ['robots.txt', 'LICENSE.txt', 'requirements-dev.txt', 'CREDITS.txt', 'README.txt', ''].filter(
        isCaptionName,
      ),
    ).toEqual([]);
    const captions = [
      'robot.txt',
      'license-plate.txt',
      'robots.png.txt',
      'labels.txt',
      'license.txt',
      'copyright.txt',
      'classes.txt',
      'credits.txt',
    ];
    expect(captions.filter(isCaptionName)).toEqual(captions);
  });
});

it('loses no letter of any caption, and gives no empty or padded keyword', () => {
  const unit = fc.constantFrom(...'a |the |fox|Mr|is | |,|, |;|.|. |!|(|)|{|\n|\r|。|狐|:'.split('|'), '|||');
  const letters = (text) => [...text.replace(/\P{L}/gu, '')].sort();
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 30, size: 'max' }), (text) => {
      const caption = listsIn(text);
      fc.pre(caption !== undefined);
      const parts = [...caption.keywords, ...caption.sentences];
      expect(letters(parts.join(''))).toEqual(letters(text));
      expect(parts.filter((part) => part === '' || part !== part.trim())).toEqual([]);
    }),
    { numRuns: 1000 },
  );
});
