import { presetOf } from '../../engine/presets';
import type { Value } from '../../protocol/across';
import type { Engine, TermCount } from '../../protocol/engine';
import { messageOf } from '../../protocol/wording';
import { collectionCommand, type RecordOptions, withCaptions, withEngine, withRecords } from '../collection';
import { isRecords, positiveInteger } from '../options';
import { printRows, tell } from '../output';
import { describeUnknown, fileArgument, tellWhyEmpty } from '../selection';

type TermsOptions = RecordOptions & { top?: number; from?: string; attribute?: string };

const RELATED_BY_DEFAULT = 10;

type Related = { term: string; score: number }[];

/** A line for each term. One that has no answer gets an empty list and a warning, unless none has one. */
async function printRelated(
  terms: string[],
  options: TermsOptions,
  relatedTo: (term: string, top: number) => Related | Promise<Related>,
): Promise<void> {
  const rows: { term: string; related: Related }[] = [];
  const faults: string[] = [];
  for (const term of terms) {
    try {
      rows.push({ term, related: await relatedTo(term, options.top ?? RELATED_BY_DEFAULT) });
    } catch (error) {
      rows.push({ term, related: [] });
      faults.push(messageOf(error));
    }
  }
  if (faults.length === terms.length) throw new Error(faults[0]);
  await printRows(rows, options, [
    { heading: 'Term', cell: (row) => row.term },
    {
      heading: options.attribute === undefined ? 'Similar terms' : `Goes with, in ${options.attribute}`,
      cell: (row) => row.related.map(({ term }) => term).join(', '),
    },
  ]);
  for (const fault of faults) tell(`warning: ${fault}`);
}

export const meansTerms = (attribute: string) => /^(terms|tags|keywords)$/i.test(attribute);

export async function attributeNamed(engine: Engine, typed: string) {
  const all = await engine.attributes();
  const wanted = meansTerms(typed) ? 'terms' : typed.toLowerCase().replace('_', '-');
  const found = all.find(({ name }) => name.toLowerCase() === wanted);
  if (found) return found;
  const names = all.map(({ name }) => name).join(', ');
  throw new Error(`No item has the attribute "${typed}". The folder has: ${names || 'none'}.`);
}

/** What goes with some terms, or with some files' looks, motion, sound or topic. A file also stands as `term`. */
async function printAcross(engine: Engine, folder: string, typed: string[], options: TermsOptions) {
  const [from, to] = await Promise.all(
    [options.from, options.attribute].map((name) =>
      name === undefined ? name : attributeNamed(engine, name),
    ),
  );
  async function valueNamed(term: string): Promise<Value> {
    if (from?.kind === 'sense') return { attribute: from.name, file: fileArgument(folder, term) };
    if (from) return { attribute: from.name, term };
    const [{ language, inText }] = await engine.lookUp([term]);
    return { attribute: language ?? (inText ? 'text' : 'terms'), term };
  }
  await printRelated(typed, options, async (term, top) => {
    const value = await valueNamed(term);
    const found = await engine.goesWith(value, to?.name ?? ('file' in value ? 'terms' : value.attribute), {
      top,
    });
    // A file's embedding always has neighbours, unless the file lacks one or all the others do.
    if (found.length === 0 && 'file' in value && (await engine.goesWith(value, value.attribute)).length === 0)
      throw new Error(`"${term}" has no ${value.attribute} to compare with that of other items.`);
    return found.map((each) => (each.file === undefined ? each : { ...each, term: each.file }));
  });
}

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
      // Where words have no meanings, an unknown term is refused now, not after minutes of indexing.
      const found = await engine.lookUp(terms);
      const unknown = found.filter(({ count }) => count === 0);
      const mayWait = unknown.length === 0 || presetOf(options).meaningModel;
      const meanings = mayWait ? (await settled()).meanings : undefined;
      if (unknown.length > 0) {
        const message = await describeUnknown(engine, unknown);
        if (!meanings || meanings.lack) throw new Error(message);
        // It may be a slip, which the words near it in meaning would not show.
        tell(`note: ${message}`);
      }
      const spelled = found.map(({ term }) => term);
      await printRelated(spelled, options, async (term, top) =>
        (await engine.related(term, top)).map(({ newFrom: _, ...related }) => related),
      );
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
  const category = (row: TermCount) => row.category ?? '';
  const origin = (row: (typeof terms)[number]) => row.attribute ?? row.language ?? '';
  // A line of JSON keeps its shape, whatever lists the folder has.
  const rows = terms
    .slice(0, options.top)
    .map((row) => (options.json ? { ...row, category: undefined } : row));
  return printRows(rows, options, [
    { heading: 'Items', cell: (row) => row.count, align: 'right' },
    { heading: 'Term', cell: (row) => row.term },
    ...(rows.some(category) ? [{ heading: 'Category', cell: category }] : []),
    ...(terms.some(origin) ? [{ heading: 'Attribute', cell: origin }] : []),
  ]);
}
