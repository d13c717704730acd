const ALREADY_A_TERM = /^[a-z0-9]+(?: [a-z0-9]+)*$/;
const PLAIN_TAG = /^[a-z0-9][a-z0-9()-]*(?:_[a-z0-9()-]+)*$/;
const WEIGHTED = /^\(((?:[^()]|\([^()]*\))+)(:\s?\d?\.\d+)\)$/;
const ESCAPED_BRACKET = /\\([()[\]])/g;
/** One sign or letter for each eye, as in `^_^`, `o_o`, `>_<` and `<o>_<o>`. */
const FACE = /^(?:._+.|[<(].[>)]_[<(].[>)]|[^\p{L}\p{N}]+)$/u;
const INNER_UNDERSCORES = /(?<=[^_])_+(?=[^_])/g;
const UNSPACED_SCRIPT = /[\p{sc=Han}\p{sc=Hangul}]/u;

/** More than the spellings of most collections, which a batch meets again and again. */
const REMEMBERED = 50_000;
const terms = new Map<string, string>();

/** The key that all spellings of a keyword share. */
export function termOf(keyword: string): string {
  let term = terms.get(keyword);
  if (term !== undefined) return term;
  term = unrememberedTermOf(keyword);
  if (terms.size >= REMEMBERED) terms.clear();
  terms.set(keyword, term);
  return term;
}

/** For a long run of keywords that each come once, as in a tag list. */
export function unrememberedTermOf(keyword: string): string {
  if (ALREADY_A_TERM.test(keyword)) return keyword;
  if (keyword.length > 3 && PLAIN_TAG.test(keyword)) return keyword.replaceAll('_', ' ');
  const plain = keyword
    .trim()
    .replace(WEIGHTED, '$1')
    .replace(ESCAPED_BRACKET, '$1')
    .toLowerCase()
    .normalize();
  return isFace(plain) ? plain : plain.replace(INNER_UNDERSCORES, ' ').replace(/\s+/g, ' ');
}

/** The last name of a hierarchical keyword's path: `fox` of `animal|fox`. */
export const leafOf = (path: string) => path.slice(path.lastIndexOf('|') + 1);

const isFace = (text: string) => FACE.test(text) && !UNSPACED_SCRIPT.test(text);

/** Changes a keyword inside its weight, if it has one: `(a:1.2)` becomes `(b:1.2)`, and `b` may bring its own. */
export function withinWeight(keyword: string, change: (unweighted: string) => string): string {
  const [, unweighted, weight] = WEIGHTED.exec(keyword) ?? [];
  const changed = change(unweighted ?? keyword);
  return weight && changed && !WEIGHTED.test(changed) ? `(${changed}${weight})` : changed;
}

/** `<lora:my_style:0.8>`, `embedding:my_style`, `__wildcard_file__`, an address, or a score as Pony's models know it. */
const LITERAL_NAME =
  /(<\w+:[^<>]+>|\bembedding:\S+|(?<!\w)__\S.*?__(?!\w)|\bscore_\d(?:_up)?\b|https?:\/\/\S+)/;

/** Underscores between words become spaces. Faces keep theirs, and so do names that a program looks up. */
export function withSpaces(keyword: string): string {
  if (!keyword.includes('_')) return keyword;
  const spaced = (text: string, index: number) => (index % 2 ? text : text.replace(INNER_UNDERSCORES, ' '));
  return withinWeight(keyword, (unweighted) =>
    isFace(unweighted) ? unweighted : unweighted.split(LITERAL_NAME).map(spaced).join(''),
  );
}
