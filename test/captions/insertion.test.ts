import fc from 'fast-check';
import { expect, it } from 'vitest';
import { markdownFormat } from '../../src/captions/front-matter/index';
import { formatOf, styleOf, textFormat } from '../../src/captions/index';
import { newXmp, xmpFormat } from '../../src/captions/xmp/index';
import { completed } from './completing';

const SENTENCE = 'A heron waits in the pond.';
const saved = { keywords: ['sea', 'coral'], sentences: [SENTENCE] };

it.each([
  [',‸sea, coral', 'reef, sea, coral'],
  ['portrait, ‸people, man', 'portrait, reef, people, man'],
  ['re‸people, man', 'reef, people, man'],
  ['sea, ,‸coral', 'sea, reef, coral'],
  ['sea,‸ coral', 'sea, reef, coral'],
  ['sea,‸', 'sea, reef'],
  ['sea,coral,‸', 'sea,coral,reef'],
  ['sea，coral，‸', 'sea，coral，reef'],
  ['sea, co‸ral', 'sea, coral, reef'],
  ['sea, core‸ral', 'sea, coral, reef'],
  ['sea, coral.‸', 'sea, coral, reef.'],
  ['sea, coral.,‸', 'sea, coral, reef.'],
  ['sea, ree (a‸)', 'sea, reef'],
  ['re‸sea\ncoral\n', 'reef\nsea\ncoral\n'],
  [`${SENTENCE}‸`, `${SENTENCE} reef`],
  [`${SENTENCE}, ‸`, `${SENTENCE} reef`],
  [`re‸${SENTENCE}`, `reef, ${SENTENCE}`],
  ['sea, re‸The dog runs on a beach.', 'sea, reef, The dog runs on a beach.'],
  ['sea, ‸BREAK coral', 'sea, reef BREAK coral'],
  ['sea |||‸ coral', 'sea ||| reef, coral'],
  ['sea BR‸EAK coral', undefined],
  [`${SENTENCE}re‸`, `${SENTENCE} reef`],
  ['sea\n--‸-\ncoral', undefined],
  ['re‸#sea #coral', '#reef #sea #coral'],
  ['"sea", re‸"coral"', '"sea", "reef", "coral"'],
  ['- sea\n- re‸coral', '- sea\n- reef\n- coral'],
])('completes %j as %j', (marked, expected) => {
  expect(completed(textFormat, marked, 'reef', saved)).toBe(expected);
});

const each = (keywords, write, between) => keywords.map(write).join(between);
const quoted = (keywords) => each(keywords, (one) => `"${one}"`, ', ');
const page = (field) => `---\ntitle: x\n${field}\n---\nText\n`;
const [jsonl, csv] = [formatOf('metadata.jsonl', false), formatOf('metadata.csv', false)];
const joined = (keyword) => keyword.replace(' ', '_');

/** A format, a file with these keywords, and the separator that a user would type in it. */
const LAYOUTS = {
  commas: [textFormat, (k) => `${k.join(', ')}\n`, ','],
  'tight commas': [textFormat, (k) => k.join(','), ','],
  semicolons: [textFormat, (k) => k.join('; '), ';'],
  'a closing stop': [textFormat, (k) => `${k.join(', ')}.`, ','],
  lines: [textFormat, (k) => `${k.join('\n')}\n`, ','],
  'before a sentence': [textFormat, (k) => `${k.join(', ')}, ${SENTENCE}`, ','],
  'after a sentence': [textFormat, (k) => `${SENTENCE} ${k.join(', ')}`, ','],
  BREAK: [textFormat, ([first, ...k]) => `${first} BREAK ${k.join(', ')}`, ','],
  bars: [textFormat, ([first, ...k]) => `${first} ||| ${k.join(', ')}`, ','],
  'a comma among semicolons': [textFormat, (k) => k.join('; '), ','],
  'single bars': [textFormat, (k) => k.join(' | '), ','],
  tabs: [textFormat, (k) => k.join('\t'), ','],
  'tags between spaces': [textFormat, (k) => each(k, (one) => `${joined(one)}_a`, ' '), ','],
  'a comma among hashtags': [textFormat, (k) => each(k, (one) => `#${joined(one)}`, ' '), ','],
  hashtags: [textFormat, (k) => each(k, (one) => `#${joined(one)}`, ' '), ' '],
  bullets: [textFormat, (k) => each(k, (one) => `- ${one}`, '\n'), '\n'],
  quotes: [textFormat, quoted, ','],
  array: [textFormat, (k) => `[${quoted(k)}]`, ','],
  'a JSON string': [jsonl, (k) => `{"file_name": "a.png", "text": "${k.join(', ')}"}\n`, ','],
  'a JSON list': [jsonl, (k) => `{"file_name": "a.png", "tags": [${quoted(k)}]}\n`, ','],
  'a CSV cell': [csv, (k) => `file_name,tags\na.png,"${k.join(', ')}"\n`, ','],
  'a bare CSV cell': [csv, (k) => `file_name,tags\na.png,${k.join(';')}\n`, ';'],
  XMP: [xmpFormat, (keywords) => newXmp({ keywords, sentences: [] }), ','],
  'YAML brackets': [markdownFormat, (k) => page(`tags: [${k.join(', ')}]`), ','],
  'YAML quotes': [markdownFormat, (k) => page(`tags: [${quoted(k)}]`), ','],
  'YAML lines': [markdownFormat, (k) => page(`tags:\n${each(k, (one) => `  - ${one}`, '\n')}`), ','],
  'a YAML string': [markdownFormat, (k) => page(`tags: "${k.join(', ')}"`), ','],
};

const keywordLists = fc.shuffledSubarray(['sea', 'coral', 'red fox', 'café', 'man'], { minLength: 3 });
const isLetter = (character = '') => /\p{L}/u.test(character);

it.each(Object.entries(LAYOUTS))(
  'adds one keyword and loses none, anywhere in %s',
  (_, [format, write, mark]) => {
    const read = (text) => format.read(text).rows[0].caption;
    let completions = 0;
    fc.assert(
      fc.property(keywordLists, (keywords) => {
        const text = write(keywords);
        const before = read(text);
        const mentions = format.mentions(text);
        const sentence = text.indexOf(SENTENCE);
        for (let at = 0; at <= text.length; at++) {
          const isInside = mentions.some(({ start, end }) => start < at && at < end);
          const isInSentence = sentence >= 0 && sentence < at && at < sentence + SENTENCE.length;
          const isInCaption = format.cursor(text, at, styleOf([])) !== undefined;
          if (isInSentence || !(isInCaption || mentions.some(({ start }) => start === at))) continue;
          // Letters that go on from a keyword, a stop or a mark are part of it. A separator inside one cuts it in two.
          const goesOn =
            !isInside &&
            /[\p{L}.]/u.test(
              text
                .slice(0, at)
                .replace(/(?<=\p{Ll}) $/u, '')
                .slice(-1),
            );
          const cuts =
            isInside ||
            (isLetter(text[at - 1]) && isLetter(text[at])) ||
            /\|\||- |#./.test(text.slice(at - 1, at + 1)) ||
            text.slice(at - 2, at) === '- ';
          const typings = [
            ...(goesOn ? [] : cuts && !isInside ? [''] : ['', 'po']),
            ...(cuts ? [] : [mark, `${mark} `, `${mark}po`]),
          ];
          for (const typing of typings) {
            const marked = `${text.slice(0, at)}${typing}‸${text.slice(at)}`;
            const result = completed(format, marked, 'portrait', before);
            if (result === undefined) {
              expect(
                typing === mark || !mentions.some(({ start }) => start === at),
                JSON.stringify(marked),
              ).toBe(true);
              continue;
            }
            completions++;
            const story = `${JSON.stringify(marked)} became ${JSON.stringify(result)}`;
            const { keywords: now, sentences } = read(result);
            expect(now.toSorted(), story).toEqual([...before.keywords, 'portrait'].toSorted());
            expect(sentences, story).toEqual(before.sentences);
            expect(result, story).not.toMatch(/^ *[,;]|[,;] *[,;]|\.,|\[ *,/m);
          }
        }
      }),
      { numRuns: 4 },
    );
    expect(completions).toBeGreaterThan(0);
  },
);
