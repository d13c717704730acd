/** What can be done to a selection of items, and the list of its keywords. */

import { useMemo, useRef } from 'preact/hooks';
import type { DraftPlace } from '../../../protocol/drafts';
import type { WordSource } from '../../../protocol/engine';
import type { EditOutcome } from '../../../protocol/page';
import { counted, percent, quoted } from '../../../protocol/wording';
import { announce } from '../../kit/announcer';
import { ArrowList } from '../../kit/arrow-list';
import { Failure, Hint, IconButton, NewMark, Section, singleClick } from '../../kit/controls';
import { onDelete } from '../../kit/gestures';
import { usePacedAnswer } from '../../kit/hooks';
import { DraftNotes } from '../../kit/input/draft-notes';
import { KeywordInput } from '../../kit/input/keyword-input';
import { noun, nounFor } from '../../kit/media';
import type { ViewProps } from '../views';

/** About a screenful. More than that cannot be checked by eye, so the change is previewed. */
const needsPreview = (files: string[]) => files.length > 50;

export type SelectionActions = ReturnType<typeof useSelectionActions>;

export function useSelectionActions({ folder, listing, actions, go }: ViewProps) {
  const { files, selection } = listing;
  const selected = () => counted(selection.length, nounFor(selection));
  const askToSelect = () => announce(`Select ${noun()}s first.`);
  const moving = useRef(false);

  /** The picture that will stand where the selection began. */
  function successor(): string | undefined {
    const leaving = new Set(selection);
    const first = files.indexOf(selection[0]);
    return files.find((file, index) => index > first && !leaving.has(file)) ?? files[first - 1];
  }

  return {
    async relocate(to: 'trash' | 'folder') {
      if (selection.length === 0) return askToSelect();
      if (moving.current) return;
      const next = successor();
      moving.current = true;
      const moved = await actions.relocate(selection, to).finally(() => {
        moving.current = false;
      });
      if (!moved || next === undefined) return;
      listing.setCurrent(next);
      listing.select([next]);
    },
    findSimilar() {
      if (selection.length === 0) return askToSelect();
      go({ view: 'search', search: { like: selection } });
    },
    async setReviewed(reviewed: boolean) {
      if (selection.length === 0) return askToSelect();
      await actions.setReviewed(selection, reviewed);
      announce(`Marked ${selected()} as ${reviewed ? 'reviewed' : 'unreviewed'}.`);
    },
    async change(step: 'add' | 'remove', keywords: string[]): Promise<EditOutcome> {
      const named = keywords.map(quoted).join(', ');
      const edits = [{ files: selection, [step]: keywords }];
      const outcome = needsPreview(selection)
        ? { taken: await actions.preview(`${step === 'add' ? 'Add' : 'Remove'} ${named}`, edits) }
        : await folder.write(edits);
      if (outcome.taken)
        announce(
          step === 'add' ? `Added ${named} to ${selected()}.` : `Removed ${named} from ${selected()}.`,
        );
      return outcome;
    },
  };
}

const suggestionCount = 8;
const leastConfidence = 0.01;
/** A whole tagged set has thousands of keywords, which the Vocabulary view is for. */
const mostRows = 200;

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

  const section = (
    title: string,
    rows: { term: string; figure?: string; newFrom?: WordSource }[],
    steps: ('add' | 'remove')[],
  ) =>
    rows.length > 0 && (
      <Section title={title}>
        <ArrowList class="rows" label={title}>
          {rows.slice(0, mostRows).map(({ term, figure, newFrom }) => (
            <li key={term} onKeyDown={onDelete(() => steps.includes('remove') && take('remove', term))}>
              <button type="button" class="term" title={term} onClick={() => go({ view: 'term', term })}>
                <bdi>{term}</bdi>
              </button>
              <NewMark from={newFrom} />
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
            .map(({ term, confidence, newFrom }) => ({ term, newFrom, figure: percent(confidence) })),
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
