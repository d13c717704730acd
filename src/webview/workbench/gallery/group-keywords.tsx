import { useMemo } from 'preact/hooks';
import type { DraftPlace } from '../../../protocol/drafts';
import { percent } from '../../../protocol/wording';
import { ArrowList } from '../../kit/arrow-list';
import { Failure, Hint, IconButton, Section, singleClick } from '../../kit/controls';
import { onDelete } from '../../kit/gestures';
import { DraftNotes } from '../../kit/input/draft-notes';
import { KeywordInput } from '../../kit/input/keyword-input';
import { usePacedAnswer } from '../../kit/use-answer';
import type { ViewProps } from '../view-props';
import { needsPreview, type SelectionActions } from './use-selection-actions';

const suggestionCount = 8;
const leastConfidence = 0.01;
/** A whole tagged set has thousands of keywords, which the Vocabulary view is for. */
const mostRows = 200;

interface KeywordRow {
  term: string;
  figure?: string;
}

export function GroupKeywords(props: ViewProps & Pick<SelectionActions, 'change'>) {
  const { folder, revision, listing, go, change } = props;
  const { selection } = listing;
  const names = useMemo(() => selection.join('\0'), [selection]);
  const { value, error } = usePacedAnswer(
    async (signal) => ({
      ...(await folder.group(selection, suggestionCount, { signal })),
      size: selection.length,
      names,
    }),
    [folder, names],
    revision,
  );
  const { keywords = [], suggestions = [], size = 0 } = value ?? {};
  const shared = keywords.filter(({ count }) => count === size);
  const partial = keywords.filter(({ count }) => count < size);
  const place: DraftPlace = { field: 'keywords', files: selection };
  const isGroup = size > 1;
  /** The previous selection's rows stay on show until the new ones come, and a click on them must do nothing. */
  const take = (step: 'add' | 'remove', term: string) => value?.names === names && change(step, [term]);

  const section = (title: string, rows: KeywordRow[], steps: ('add' | 'remove')[]) =>
    rows.length > 0 && (
      <Section title={title}>
        <ArrowList class="rows" label={title}>
          {rows.slice(0, mostRows).map(({ term, figure }) => (
            <li key={term} onKeyDown={onDelete(() => steps.includes('remove') && take('remove', term))}>
              <button type="button" class="term" title={term} onClick={() => go({ view: 'term', term })}>
                <bdi>{term}</bdi>
              </button>
              <span class="figure quiet">{figure}</span>
              {steps.map((step) => (
                <IconButton
                  key={step}
                  icon={step === 'add' ? 'add' : 'close'}
                  label={labelOf(step, term, isGroup)}
                  onClick={singleClick(() => take(step, term))}
                />
              ))}
            </li>
          ))}
        </ArrowList>
        {rows.length > mostRows && <Hint>And {(rows.length - mostRows).toLocaleString('en')} more.</Hint>}
      </Section>
    );

  return (
    <>
      <KeywordInput
        folder={folder}
        file={selection.length === 1 ? selection[0] : undefined}
        within={selection[0]}
        keywords={shared.map(({ term }) => term)}
        label={selection.length > 1 ? 'Add keywords to all' : 'Add keywords'}
        place={place}
        gathers={needsPreview(selection)}
        onSubmit={(typed) => change('add', typed)}
      />
      <DraftNotes folder={folder} files={selection} inBoxes={[place]} />
      <div class="sections">
        <Failure message={error} />
        {value && keywords.length === 0 && <Hint>No keywords yet.</Hint>}
        {section(isGroup ? 'Shared keywords' : 'Keywords', shared, ['remove'])}
        {section(
          'Partial keywords',
          partial.map(({ term, count }) => ({
            term,
            figure: [count, size].map((n) => n.toLocaleString('en')).join('/'),
          })),
          ['add', 'remove'],
        )}
        {section(
          'Suggestions',
          suggestions
            .filter(({ confidence }) => confidence >= leastConfidence)
            .map(({ term, confidence }) => ({ term, figure: percent(confidence) })),
          ['add'],
        )}
      </div>
    </>
  );
}

function labelOf(step: 'add' | 'remove', term: string, isGroup: boolean): string {
  if (step === 'add') return isGroup ? `Add ${term} to all` : `Add ${term}`;
  return isGroup ? `Remove ${term} from all` : `Remove ${term}`;
}
