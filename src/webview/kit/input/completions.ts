/** The completions that a keyword box offers. */
import { percent } from '../../../protocol/wording';
import type { PageFolder } from '../host';

const rowCount = 8;

interface CompletionRow {
  term: string;
  /** The confidence for one picture, and otherwise how many pictures have the term. */
  detail: string;
  alias?: string;
}

export interface Offer {
  /** What had been typed when this was asked for. */
  typed: string;
  rows: CompletionRow[];
  ghost?: string;
}

export interface CompletionContext {
  folder: PageFolder;
  /** The one picture that the keywords are for. Without it, terms go by how common they are. */
  file?: string;
  /** The keywords that it has so far: they are evidence, and are not offered. */
  keywords?: string[];
  /** With `file`, the language to complete in. */
  language?: string;
  /** Without `file`, a path that says which collection's terms to offer. */
  within?: string;
}

export async function offerFor(
  context: CompletionContext,
  typed: string,
  signal?: AbortSignal,
): Promise<Offer> {
  const { folder, file, keywords = [], language, within } = context;
  const query = typed.trimStart();
  if (file === undefined) {
    const terms = await folder.terms({ query, top: rowCount + keywords.length, within, signal });
    const rows = terms
      .filter(({ term }) => !keywords.includes(term))
      .slice(0, rowCount)
      .map(({ term, count }) => ({ term, detail: count.toLocaleString('en') }));
    const best = rows.at(0)?.term;
    const continues = query && best?.toLowerCase().startsWith(query.toLowerCase());
    return { typed, rows, ghost: continues ? best?.slice(query.length) : undefined };
  }

  const text = [...keywords, query].join(', ');
  const completions = await folder.complete(file, text, text.length, {
    keywordsOnly: true,
    asCaption: true,
    language,
    signal,
  });
  if (!completions) return { typed, rows: [] };
  // In a long phrase only the last word is completed.
  const kept = text.slice(text.length - query.length, completions.start);
  const rows = completions.items
    .slice(0, rowCount)
    .map(({ term, confidence, alias }) => ({ term: kept + term, detail: percent(confidence), alias }));
  return { typed, rows, ghost: query ? completions.ghost : undefined };
}
