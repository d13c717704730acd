/**
 * What both the panel and the Caption view show: the caption as written, and the parts of its suggestions.
 */

import type { Item, Suggestion } from '../../protocol/engine';
import { BARRIER } from '../../protocol/marks';
import { percent } from '../../protocol/wording';
import { ArrowList } from './arrow-list';
import type { ItemActions } from './caption-store';
import { Failure, Hint, Icon, IconButton, RowButton, singleClick } from './controls';
import { ThumbnailGrid } from './grid/thumbnail';
import { useAnswer } from './hooks';
import type { FileProps } from './host';
import { headingNoun, noun } from './media';
import './confidence.css';

/** Whether a caption says more than its chips do: it has sentences, marks or lines. */
export const isMoreThanKeywords = ({ sentences, text }: Item) =>
  sentences.length > 0 || BARRIER.test(text) || (/[\r\n]/.test(text) && text.includes(','));

/** A caption as it is written, which is what a trainer reads. */
export const WrittenCaption = ({ text }: { text: string }) => (
  <p class="written" dir="auto" title="The caption as it is written">
    {text}
  </p>
);

/** Who is in the picture, according to a photo program. */
export const People = ({ item: { people } }: { item: Item }) =>
  people ? (
    <p class="people detail" title="From the picture's face regions, which are no part of its caption">
      People: <bdi>{people.join('; ')}</bdi>
    </p>
  ) : null;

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

/** No caption teaches a new word, so its items only show what the word is taken to mean. */
export const evidenceTitle = ({ term, newFrom }: Suggestion) =>
  newFrom ? `Other ${noun()}s that may suit ${term}` : `${headingNoun()} behind ${term}`;

interface EvidenceProps extends FileProps {
  suggestion: Suggestion;
  language?: string;
  revision: number;
}

export function Evidence({ folder, file, suggestion, language, revision }: EvidenceProps) {
  const { term } = suggestion;
  const { value, error } = useAnswer(
    (signal) => folder.evidence(file, term, evidenceCount, language, { signal }),
    [file, term, language],
    [revision],
  );
  if (!value) return <Failure message={error} />;
  if (value.length === 0) return <Hint>No one {noun()} stands out.</Hint>;
  return <ThumbnailGrid folder={folder} items={value} label={evidenceTitle(suggestion)} />;
}
