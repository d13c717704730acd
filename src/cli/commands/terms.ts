import type { Engine, TermCount } from '../../protocol/engine';
import { isRecords, positiveInteger } from '../options';
import { printRows } from '../output';
import { tellWhyEmpty } from '../selection';
import { describeUnknown } from '../unknown-terms';
import { withCaptions, withEngine } from '../with-engine';
import { collectionCommand, type RecordOptions, withRecords } from '../with-records';
import {
  type AcrossOptions,
  attributeNamed,
  printAcross,
  printRelated,
  RELATED_BY_DEFAULT,
} from './related-terms';

type TermsOptions = RecordOptions & AcrossOptions;

export const termsCommand = collectionCommand('terms', 'list the vocabulary, or what goes with some of it', [
  'captionwalk terms photos --top 20',
  'captionwalk terms photos beach "golden hour" --json',
  'captionwalk terms photos dog --from en --attribute de',
  'captionwalk terms clips rain --attribute sound',
  'captionwalk terms clips run.mp4 --from motion',
  'captionwalk terms penguins.csv Gentoo --from species --attribute island',
])
  .argument('[term...]', 'terms, or files after --from with a sense (default: list the vocabulary)')
  .option('--top <n>', `how many (default: ${RELATED_BY_DEFAULT} similar terms, or all)`, positiveInteger)
  .option(
    '--attribute <name>',
    "what to list: a record's field, terms, a language, text, or the sense looks, motion, sound or topic",
  )
  .option('--from <name>', 'the attribute that the given terms belong to')
  .action((folder: string, terms: string[], options: TermsOptions) => {
    const { from, attribute } = options;
    if (isRecords(folder)) {
      return withRecords(folder, options, (records) =>
        terms.length === 0
          ? printVocabulary(records.terms(attribute ?? from), options)
          : printRelated(terms, options, (term, top) => records.related(term, { from, to: attribute, top })),
      );
    }
    if (terms.length === 0) return withCaptions(folder, options, (engine) => listVocabulary(engine, options));
    return withEngine(folder, options, async (engine, settled) => {
      if ((from ?? attribute) !== undefined)
        return settled().then(() => printAcross(engine, folder, terms, options));
      // An unknown term is refused now, not after minutes of indexing.
      const found = await engine.lookUp(terms);
      const unknown = found.filter(({ count }) => count === 0);
      if (unknown.length > 0) throw new Error(await describeUnknown(engine, unknown));
      await settled();
      const spelled = found.map(({ term }) => term);
      await printRelated(spelled, options, (term, top) => engine.related(term, top));
    });
  });

async function listVocabulary(engine: Engine, options: TermsOptions): Promise<void> {
  const typed = options.attribute ?? options.from;
  const only = typed === undefined ? undefined : await attributeNamed(engine, typed);
  const terms = (await engine.terms()).filter(
    ({ language, inText }) => !only || only.name === language || only.name === (inText ? 'text' : 'terms'),
  );
  if (only && terms.length === 0)
    throw new Error(`Name a term, to list what goes with it in "${only.name}".`);
  await printVocabulary(terms, options);
  if (terms.length === 0) await tellWhyEmpty(engine, options, 'No item has a caption yet.');
}

function printVocabulary(
  terms: (TermCount & { attribute?: string })[],
  options: TermsOptions,
): Promise<void> {
  const origin = (row: (typeof terms)[number]) => row.attribute ?? row.language ?? '';
  return printRows(terms.slice(0, options.top), options, [
    { heading: 'Items', cell: (row) => row.count, align: 'right' },
    { heading: 'Term', cell: (row) => row.term },
    ...(terms.some(origin) ? [{ heading: 'Attribute', cell: origin }] : []),
  ]);
}
