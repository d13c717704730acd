/** The small words that sentences are built with and keywords mostly do without. */
export type WordRole = 'indefinite' | 'determiner' | 'title' | 'link' | 'conjunction' | 'verb';

/**
 * `title` words are as common in names ("The Legend of Zelda") as in sentences. `verb` has auxiliaries
 * and subject pronouns. Words that are nouns in English ("hat", "son", "pod") are left out.
 */
const WORDS: Record<string, Partial<Record<WordRole, string>>> = {
  eng: {
    indefinite: 'a an',
    determiner:
      'one two three four five six seven eight nine ten several some many this these there his her their its someone',
    title: 'the of',
    link: 'in on at with to from by for into onto over under near behind beside through across along around against among between during inside outside down up off out as next toward towards above below beneath atop',
    conjunction: 'and or but while which who whose where that when',
    verb: 'is are was were has have he she it they we',
  },
  deu: {
    indefinite: 'ein eine einem einen einer eines',
    determiner: 'zwei drei vier fünf sechs mehrere einige viele seine seinem seinen ihre ihrem ihren jemand',
    title: 'der die das dem den des',
    link: 'im am auf mit vor von vom zu zum zur bei beim über unter neben hinter durch aus für sich',
    conjunction: 'und oder während wobei',
    verb: 'ist sind wird werden haben er sie es',
  },
  fra: {
    indefinite: 'un une',
    determiner: 'deux trois quatre plusieurs cette',
    title: 'le la les de du',
    link: 'dans sur avec sous devant derrière à au aux en près',
    conjunction: 'et ou qui que tandis',
    verb: 'est sont il elle ils',
  },
  spa: {
    indefinite: 'una unos unas',
    determiner: 'dos tres cuatro varios varias',
    title: 'el los las del',
    link: 'con sobre por para bajo junto al',
    conjunction: 'y mientras',
    verb: 'está están',
  },
  ita: {
    indefinite: 'uno',
    determiner: 'due tre',
    title: 'gli di della',
    link: 'su sul sulla nel nella',
    conjunction: 'e che mentre',
    verb: 'è sono',
  },
  por: {
    indefinite: 'um uma',
    determiner: 'dois duas',
    title: 'da',
    link: 'em com',
    conjunction: 'enquanto',
    verb: 'é estão',
  },
  nld: {
    indefinite: 'een',
    determiner: 'twee drie',
    title: 'het',
    link: 'op met naar voor',
    conjunction: 'terwijl',
    verb: 'zijn',
  },
  swe: { indefinite: 'ett', determiner: 'två', link: 'på med', conjunction: 'och og som', verb: 'är' },
  pol: { link: 'w z na się przez', verb: 'jest są' },
  tur: { indefinite: 'bir', link: 'ile', conjunction: 've' },
  rus: {
    determiner: 'два две двое три несколько',
    link: 'в на с со по у под над за перед через из к',
    conjunction: 'и а который которая',
  },
  ara: { link: 'في على مع من إلى' },
  hin: { indefinite: 'एक', link: 'में पर से', conjunction: 'और', verb: 'है हैं' },
};

export const ROLES = new Map(
  Object.values(WORDS).flatMap((roles) =>
    Object.entries(roles).flatMap(([role, words]) =>
      words.split(' ').map((word) => [word, role as WordRole] as const),
    ),
  ),
);

export const GRAMMAR_BY_LANGUAGE = new Map(
  Object.entries(WORDS).map(([language, roles]) => [language, Object.values(roles).join(' ').split(' ')]),
);

/** Scripts written without spaces between words. */
export const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;

/** A sentence's stop, with the quotes or emphasis that may close after it. */
export const ENDS_IN_STOP = /[.!?。！？।…](?: ?["”»’'」』)]|&quot;|\*{1,3}|<\/\w{1,6}>)?$/;

/** The full stop of a text's script. */
export const stopAfter = (text: string) =>
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]$/u.test(text) ? '。' : '.';

/** English words that lean on what follows a comma, as in "young, white males" and "Smiling, a man waves". */
export const MODIFIER =
  /^(?:red|orange|yellow|green|blue|purple|pink|brown|black|white|gr[ae]y|tan|gold|golden|silver|blonde?|dark|light|bright|pale|colou?rful|young|old|older|little|small|tiny|big|large|huge|tall|short|long|thin|fat|wet|cute|happy|beautiful|pretty|here|now|today|however|overall|\p{L}{3,}(?:ly|ing|ed))$/iu;

/** Chinese "a" or "two" with its measure word. */
export const COUNTED_NOUN = /^(?:[一两兩三几幾][个個只隻位名群条條辆輛张張座对對匹片]|[这這]是)/;

/** Particles of Chinese, of Japanese (after a noun) and of Korean (ending a word). */
export const PARTICLE =
  /[在着著了是的和]|(?<=[\p{sc=Han}\p{sc=Katakana}ー])[がをはにで]|てい[るま]|です|[이가을를은는에서] |다$/gu;

/** A full stop after one of these, an initial, an ordinal ("2. Platz") or a dotted word ends no sentence. */
export const ABBREVIATION =
  /(?:^|[\s_(,;])(?:\p{L}|\d\d?|st|mr|mrs|ms|dr|mt|ft|jr|sr|vs|no|nr|inc|co|corp|ltd|etc|bros|prof|sgt|capt|vol|approx|ave|sp|spp|var|ca|(?:\p{L}{1,2}\.)+\p{L})\.$/iu;
