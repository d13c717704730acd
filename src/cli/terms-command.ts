import type { Engine } from '../protocol/engine';
import { type FolderOptions, folderCommand, positiveInteger } from './options';
import { printRows } from './output';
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
      for (const term of terms) await engine.related(term, 1);
      await settled();
      await printRelated(engine, terms, options);
    });
  });

async function printVocabulary(engine: Engine, options: TermsOptions): Promise<void> {
  await printRows(await engine.terms({ top: options.top }), options, [
    { heading: 'Items', cell: (row) => row.count, align: 'right' },
    { heading: 'Term', cell: (row) => row.term },
  ]);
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
