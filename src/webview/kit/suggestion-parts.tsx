/** What the panel and the Caption view show with a suggestion: its confidence, its evidence, and those dismissed. */

import type { Item } from '../../protocol/engine';
import { percent } from '../../protocol/wording';
import { ArrowList } from './arrow-list';
import type { ItemActions } from './caption-store';
import { Icon, IconButton, RowButton, singleClick } from './controls';
import './confidence.css';
import { Failure, Hint } from './controls';
import { ThumbnailGrid } from './grid/thumbnail-grid';
import type { PageFolder } from './host';
import { headingNoun, noun } from './media';
import { useAnswer } from './use-answer';

export function Dismissed({
  caption,
}: {
  caption: { item: Item } & Pick<ItemActions, 'dismiss' | 'neverSuggest'>;
}) {
  const { dismissed } = caption.item;
  if (dismissed.length === 0) return null;
  return (
    <details class="dismissed">
      <summary class="list-label">
        <Icon name="chevron-down" />
        {dismissed.length} dismissed
      </summary>
      <ArrowList class="rows" label="Dismissed">
        {dismissed.map((term) => (
          <li key={term} class="row">
            <RowButton
              icon="discard"
              term={term}
              title={`Suggest ${term} again`}
              onClick={() => caption.dismiss(term, false)}
            />
            <IconButton
              icon="circle-slash"
              label={`Never suggest ${term} in this folder`}
              onClick={singleClick(() => caption.neverSuggest(term))}
            />
          </li>
        ))}
      </ArrowList>
    </details>
  );
}

export function Confidence({ share }: { share: number }) {
  return (
    <>
      <span class="meter" style={{ '--share': `${share * 100}%` }} />
      <span class="detail percent">{percent(share)}</span>
    </>
  );
}

const evidenceCount = 4;

interface EvidenceProps {
  folder: PageFolder;
  file: string;
  term: string;
  language?: string;
  revision: number;
}

export function Evidence({ folder, file, term, language, revision }: EvidenceProps) {
  const { value, error } = useAnswer(
    (signal) => folder.evidence(file, term, evidenceCount, language, { signal }),
    [file, term, language],
    [revision],
  );
  if (!value) return <Failure message={error} />;
  if (value.length === 0) return <Hint>No one {noun()} stands out.</Hint>;
  return <ThumbnailGrid folder={folder} items={value} label={`${headingNoun()} behind ${term}`} />;
}
