import type { Value } from '../../protocol/across';
import type { Engine } from '../../protocol/engine';
import { messageOf } from '../../protocol/wording';
import { fileArgument } from '../file-argument';
import { tell } from '../messages';
import { printRows } from '../output';

export interface AcrossOptions {
  json?: boolean;
  top?: number;
  from?: string;
  attribute?: string;
}

export const RELATED_BY_DEFAULT = 10;

type Related = { term: string; score: number }[];

/** A line for each term. One that has no answer gets an empty list and a warning, unless none has one. */
export async function printRelated(
  terms: string[],
  options: AcrossOptions,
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

/** The folder's attribute of that name. */
export async function attributeNamed(engine: Engine, typed: string) {
  const all = await engine.attributes();
  const wanted = meansTerms(typed) ? 'terms' : typed.toLowerCase().replace('_', '-');
  const found = all.find(({ name }) => name.toLowerCase() === wanted);
  if (found) return found;
  const names = all.map(({ name }) => name).join(', ');
  throw new Error(`No item has the attribute "${typed}". The folder has: ${names || 'none'}.`);
}

/** What goes with some terms, or with some files' looks, motion, sound or topic. A file also stands as `term`. */
export async function printAcross(engine: Engine, folder: string, typed: string[], options: AcrossOptions) {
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
    // A sense's value is linked to those like it, so it finds none only if the file, or every other, lacks one.
    if (found.length === 0 && 'file' in value && (await engine.goesWith(value, value.attribute)).length === 0)
      throw new Error(`"${term}" has no ${value.attribute} to compare with that of other items.`);
    return found.map((each) => (each.file === undefined ? each : { ...each, term: each.file }));
  });
}
