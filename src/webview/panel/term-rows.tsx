import type { TermCount } from '../../protocol/engine';
import { counted } from '../../protocol/wording';
import { ArrowList } from '../kit/arrow-list';
import { IconButton, RowButton } from '../kit/controls';
import { noun } from '../kit/media';
import type { PanelCaption } from './use-caption';

interface TermRowsProps {
  label: string;
  terms: TermCount[];
  caption?: PanelCaption;
  goTo(term: string): void;
}

/** Terms that lead to their pages, and can be added to the picture. */
export function TermRows({ label, terms, caption, goTo }: TermRowsProps) {
  return (
    <>
      {terms.length > 0 && <p class="list-label">{label}</p>}
      <ArrowList class="rows" label={label}>
        {terms.map(({ term, count, language }) => (
          <li key={term} class="row">
            <RowButton
              icon="tag"
              term={term}
              title={term}
              label={`${term}, ${counted(count, noun())}`}
              onClick={() => goTo(term)}
            >
              <span class="detail">{count.toLocaleString('en')}</span>
            </RowButton>
            {caption && <AddButton {...{ caption, term, language }} />}
          </li>
        ))}
      </ArrowList>
    </>
  );
}

/** Absent for a term of another language than the open caption file's. */
export function AddButton({
  caption,
  term,
  language,
}: { caption: PanelCaption } & Pick<TermCount, 'term' | 'language'>) {
  if (language && caption.language !== undefined && language !== caption.language) return null;
  const present = caption.terms.has(term);
  const { medium } = caption.item;
  return (
    <IconButton
      icon={present ? 'check' : 'add'}
      label={present ? `This ${medium} has ${term}` : `Add ${term} to this ${medium}`}
      unavailable={present}
      onClick={() => caption.add([term])}
    />
  );
}
