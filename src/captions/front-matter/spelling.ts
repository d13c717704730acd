const PLAIN = /^[\p{L}\p{N}](?:[\p{L}\p{N}\p{M} _./+'()&-]*[\p{L}\p{N}\p{M}_.+)])?$/u;
/** What some YAML reader would take for a truth value, nothing, a number or a date. */
const TYPED = /^(?:y|n|yes|no|on|off|true|false|null|\d[\d_.+-]*(?:e[-+]?\d+)?|0[xob][\da-f_]+)$/i;

/** A keyword as a YAML or TOML string: in the quotes asked for ('' for none) if it can be, or else in double ones. */
export function spelled(keyword: string, quote: string): string {
  if (quote === '' && PLAIN.test(keyword) && !TYPED.test(keyword)) return keyword;
  return quote === "'" && !/['\p{C}]/u.test(keyword) ? `'${keyword}'` : JSON.stringify(keyword);
}

export const quoteAt = (text: string, offset: number) => /["']/.exec(text.charAt(offset))?.[0] ?? '';
