const ALREADY_A_TERM = /^[a-z0-9]+(?: [a-z0-9]+)*$/;
const WEIGHTED = /^\(([^()]+):\s?\d?\.\d+\)$/;
const ESCAPED_BRACKET = /\\([()[\]])/g;
/** One sign or letter for each eye, as in `^_^`, `o_o`, `>_<` and `<o>_<o>`. */
const FACE = /^(?:._+.|[<(].[>)]_[<(].[>)]|[^\p{L}\p{N}]+)$/u;
const INNER_UNDERSCORES = /(?<=[^_])_+(?=[^_])/g;
const UNSPACED_SCRIPT = /[\p{sc=Han}\p{sc=Hangul}]/u;

/** The key that all spellings of a keyword share. */
export function termOf(keyword: string): string {
  if (ALREADY_A_TERM.test(keyword)) return keyword;
  const plain = keyword
    .trim()
    .replace(WEIGHTED, '$1')
    .replace(ESCAPED_BRACKET, '$1')
    .toLowerCase()
    .normalize();
  if (FACE.test(plain) && !UNSPACED_SCRIPT.test(plain)) return plain;
  return plain.replace(INNER_UNDERSCORES, ' ').replace(/\s+/g, ' ');
}
