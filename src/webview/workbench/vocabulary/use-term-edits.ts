import type { KeywordEdit } from '../../../protocol/editing';
import type { EditOutcome } from '../../../protocol/page';
import { counted, quoted } from '../../../protocol/wording';
import { announce } from '../../kit/announcer';
import type { ViewProps } from '../view-props';

const mostNamed = 3;
const named = (terms: string[]) =>
  terms.length > mostNamed ? counted(terms.length, 'term') : terms.map(quoted).join(', ');

/** Previewed batches over the directory. `onDone` gets the term that is left, if one is. */
export function useTermEdits({ folder, directory, actions }: ViewProps, onDone: (kept?: string) => void) {
  async function change(
    title: string,
    terms: string[],
    edit: KeywordEdit,
    kept?: string,
  ): Promise<EditOutcome> {
    const files = await folder.holders(terms, directory);
    if (!(await actions.preview(title, [{ ...edit, files }]))) return { taken: false };
    // The term may be listed in another spelling than the one typed.
    onDone(kept && (await folder.lookUp([kept], directory))[0].term);
    announce(`${title}: done.`);
    return { taken: true };
  }
  const rename = (title: string, terms: string[], to: string) =>
    change(title, terms, { rename: terms.map((from) => ({ from, to })) }, to);

  return {
    rename: (term: string, to: string) => rename(`Rename “${term}” to “${to}”`, [term], to),
    merge(terms: string[], kept: string) {
      const others = terms.filter((term) => term !== kept);
      return rename(`Merge ${named(others)} into “${kept}”`, others, kept);
    },
    remove: (terms: string[]) => change(`Remove ${named(terms)}`, terms, { remove: terms }),
  };
}
