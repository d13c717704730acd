import type { Engine } from '../protocol/engine';
import { type FolderOptions, folderCommand, positiveInteger } from './options';
import { printRows } from './output';
import { tellWhyEmpty } from './selection';
import { describeUnknown } from './unknown-terms';
import { withCaptions, withEngine } from './with-engine';

type TermsOptions = FolderOptions & { top?: number };

const RELATED_BY_DEFAULT = 10;

export const termsCommand = folderCommand(
  'terms',
  'list the vocabulary, or the terms similar to some of it',
  ['captionwalk terms photos --top 20', 'captionwalk terms photos beach "golden hour" --json'],
)
  .argument('[term...]', 'terms to find similar ones for (default: list the vocabulary)')
  .option('--top <n>', `how many (default: ${RELATED_BY_DEFAULT} similar terms, or all)`, positiveInteger)
  .action((folder: string, terms: string[], options: TermsOptions) => {
    if (terms.length === 0)
      return withCaptions(folder, options, (engine) => printVocabulary(engine, options));
    return withEngine(folder, options, async (engine, settled) => {
      // An unknown term is refused now, not after minutes of indexing.
      const found = await engine.lookUp(terms);
      const unknown = found.filter(({ count }) => count === 0);
      if (unknown.length > 0) throw new Error(await describeUnknown(engine, unknown));
      await settled();
      await printRelated(
        engine,
        found.map(({ term }) => term),
        options,
      );
    });
  });

async function printVocabulary(engine: Engine, options: TermsOptions): Promise<void> {
  const terms = await engine.terms({ top: options.top });
  await printRows(terms, options, [
    { heading: 'Items', cell: (row) => row.count, align: 'right' },
    { heading: 'Term', cell: (row) => row.term },
  ]);
  if (terms.length === 0) await tellWhyEmpty(engine, options, 'No picture has a caption yet.');
}

async function printRelated(engine: Engine, terms: string[], options: TermsOptions): Promise<void> {
  const top = options.top ?? RELATED_BY_DEFAULT;
  const rows = await Promise.all(
    terms.map(async (term) => ({ term, related: await engine.related(term, top) })),
  );
  await printRows(rows, options, [
    { heading: 'Term', cell: (row) => row.term },
    { heading: 'Similar terms', cell: (row) => row.related.map(({ term }) => term).join(', ') },
  ]);
}
