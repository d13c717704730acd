/** ISO 639-1. Three letters would also make languages of `bak`, `new`, `raw` and `cat`. */
const CODES = new Set(
  `aa ab af ak am an ar as av ay az ba be bg bi bm bn bo br bs ca ce ch co cs cv cy da de dv dz ee el en eo es et
  eu fa ff fi fj fo fr fy ga gd gl gn gu gv ha he hi ho hr ht hu hy hz ia id ig ii ik is it iu ja jv ka kg ki kj
  kk kl km kn ko kr ks ku kv kw ky la lb lg li ln lo lt lu lv mg mh mi mk ml mn mr ms mt my na nb nd ne ng nl nn
  no nr nv ny oc oj om or os pa pl ps pt qu rm rn ro ru rw sa sc sd se sg si sk sl sm sn so sq sr ss st su sv sw
  ta te tg th ti tk tl tn to tr ts tt tw ty ug uk ur uz ve vi wa wo xh yi yo za zh zu fil yue`.split(/\s+/),
);

const TAG = /^([a-z]{2,3})(?:[-_](hans|hant|latn|cyrl|arab))?(?:[-_]([a-z]{2}|419))?$/i;

/** The BCP 47 spelling of a language (`de`, `pt-BR`, `zh-Hans`), or undefined for any other text. */
export function languageNamed(tag: string): string | undefined {
  const [, code, script, region] = TAG.exec(tag.toLowerCase()) ?? [];
  if (!CODES.has(code)) return undefined;
  const titled = script && script[0].toUpperCase() + script.slice(1);
  return [code, titled, region?.toUpperCase()].filter(Boolean).join('-');
}

/** `photo.de`, a name without its extension, is `photo` in German. */
export function splitLanguage(stem: string): { stem: string; language?: string } {
  const dot = stem.lastIndexOf('.');
  const language = dot > stem.lastIndexOf('/') + 1 ? languageNamed(stem.slice(dot + 1)) : undefined;
  return language ? { stem: stem.slice(0, dot), language } : { stem };
}

/** No language first, then English, as the one that most others are translated from. */
export function byLanguage(a = '', b = ''): number {
  const [first, second] = [a, b].map((language) => language.replace(/^en\b/, '!'));
  return first < second ? -1 : first > second ? 1 : 0;
}

/** A control character, which no caption file holds. */
const MARK = '\x1f';

/**
 * A term as the graph knows it, so that English and German "gift" are two. The language '' is that of files
 * which name none, and adds nothing. A qualified term is never shown, written or stored.
 */
export const qualified = (term: string, language = '') => (language ? term + MARK + language : term);

export function withoutLanguage(term: string): string {
  const mark = term.indexOf(MARK);
  return mark < 0 ? term : term.slice(0, mark);
}

export function languageOfTerm(term: string): string {
  const mark = term.indexOf(MARK);
  return mark < 0 ? '' : term.slice(mark + 1);
}
