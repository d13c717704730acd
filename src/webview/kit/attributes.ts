import type { AttributeSummary } from '../../protocol/across';
import type { PageFolder } from './host';
import { usePacedAnswer } from './use-answer';

export const ofKind = (attributes: AttributeSummary[], wanted: AttributeSummary['kind']) =>
  attributes.filter(({ kind }) => kind === wanted);

/** A collection's attributes. None for pictures in one language, where there is nothing to go across to. */
export function useAttributes(folder: PageFolder, revision: number, within?: string): AttributeSummary[] {
  const { value = [] } = usePacedAnswer(() => folder.attributes(within), [folder, within], revision);
  const hasOtherSense = ofKind(value, 'sense').some(({ name }) => name !== 'looks');
  return hasOtherSense || ofKind(value, 'language').length > 1 ? value : [];
}
