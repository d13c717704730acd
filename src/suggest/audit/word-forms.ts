/** Words whose plural is another thing. */
const NO_PLURALS = new Set(
  'arms blues boxers braces briefs glasses goods heels irons jeans news pants shades shorts spectacles tights trunks woods'.split(
    ' ',
  ),
);

/** British spellings, and what makes them American. */
const BRITISH: [RegExp, string][] = [
  [/^grey/, 'gray'],
  [/(?<=\w{3})our(?=$|s$|ed$|ful$|ing$|ite$)/, 'or'],
  [/(?<=\w{2}[tb])re(?=s?$)/, 'er'],
  [/(?<=\w{4})is(?=e$|ed$|ing$|ation$)/, 'iz'],
  [/^jewellery$/, 'jewelry'],
  [/^moustache/, 'mustache'],
  [/^pyjama/, 'pajama'],
];

function singular(word: string): string {
  if (word.length < 4 || NO_PLURALS.has(word)) return word;
  return word
    .replace(/(?<=..[^aeiou])ies$/, 'y')
    .replace(/(?<=ss|x|ch|sh)es$/, '')
    .replace(/(?<=[a-z][^siu])s$/, '');
}

/** What is the same in a term's singular and plural, British and American spelling, spacing and accents. */
export function formOf(term: string): string {
  const words = term
    .normalize('NFD')
    .replace(/(?<=[a-z]{2})\p{M}/gu, '')
    .split(/(?<=\p{L})[ -](?=\p{L})/u);
  return words
    .map((word) => singular(BRITISH.reduce((spelt, [from, to]) => spelt.replace(from, to), word)))
    .join('');
}

/**
 * From 0 to 1: how much `typed` looks like a slip for `meant`. Short words, first letters and last letters
 * tell real words apart too often: cat and car, hair and chair, plan and plant.
 */
export function slipBetween(typed: string, meant: string): number {
  const [typedWords, meantWords] = [typed.split(' '), meant.split(' ')];
  const differing = typedWords.flatMap((word, at) =>
    word === meantWords[at] ? [] : [[word, meantWords[at]]],
  );
  if (typedWords.length !== meantWords.length || differing.length !== 1) return 0;
  const [[a, b]] = differing;
  if (!/^[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}]+$/u.test(a + b) || a[0] !== b[0]) return 0;
  let at = 0;
  while (a[at] === b[at]) at++;
  const [short, long] = a.length < b.length ? [a, b] : [b, a];
  if (a.length !== b.length) {
    if (long.slice(at + 1) !== short.slice(at)) return 0;
    if (long[at] === long[at - 1]) return long.length >= 5 || at === short.length ? 0.85 : 0;
    if (at === short.length) return long.length >= 7 && !long.endsWith('s') ? 0.5 : 0;
    return long.length >= 6 ? 0.7 : long.length === 5 ? 0.5 : 0;
  }
  if (a.slice(at + 1) === b.slice(at + 1)) return a.length >= 7 ? 0.65 : a.length === 6 ? 0.5 : 0;
  const swapped = a[at] === b[at + 1] && a[at + 1] === b[at] && a.slice(at + 2) === b.slice(at + 2);
  return swapped && a.length >= 4 ? 0.85 : 0;
}
