import type { Engine, TermCount } from '../protocol/engine';

/** A word that is only in the text of documents or subtitles is no keyword. */
export const isKeyword = ({ count, inText }: TermCount) => count > 0 && !inText;

/** Says that no caption has these terms, and which ones may have been meant. */
export async function describeUnknown(engine: Engine, unknown: TermCount[]): Promise<string> {
  const sentences = unknown.map(async ({ term }) => {
    const [nearest] = await engine.terms({ query: term, top: 1 });
    return `No caption has the term "${term}".${nearest ? ` Did you mean "${nearest.term}"?` : ''}`;
  });
  return (await Promise.all(sentences)).join(' ');
}
