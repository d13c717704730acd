/** Documents give pictures sentences, but no batch writes to a document. */

import type { Entry, Origin } from '../captions/entry';
import type { WantedCaption } from '../captions/format';
import { changes } from '../captions/index';
import type { Problem } from '../protocol/engine';
import type { ItemEdit } from './variants';

/** A `set` without the sentences that only documents have, which would otherwise be copied to a sidecar. */
export function withoutShown(
  set: WantedCaption | undefined,
  { shownIn }: Entry,
  origins: Origin[],
): WantedCaption | undefined {
  if (!set?.sentences || !shownIn) return set;
  const isOnlyShown = (sentence: string) =>
    shownIn.some(({ sentences }) => sentences.includes(sentence)) &&
    !origins.some(({ caption }) => caption.sentences.includes(sentence));
  return { ...set, sentences: set.sentences.filter((sentence) => !isOnlyShown(sentence)) };
}

/** The documents whose sentences some edits would change. */
export function shownRefusals({ file, shownIn = [] }: Entry, edits: ItemEdit[]): Problem[] {
  const isChanged = (sentence: string) =>
    edits.some(
      ({ set, flat }) =>
        set?.sentences?.includes(sentence) === false ||
        changes({ keywords: [], sentences: [sentence] }, [flat.withoutAdd]),
    );
  const paths = shownIn.filter(({ sentences }) => sentences.some(isChanged)).map(({ path }) => path);
  return [...new Set(paths)].map((path) => ({
    file,
    path,
    message: `Its alt text or caption is in ${path}, and edits never change a document. Change it there.`,
  }));
}
