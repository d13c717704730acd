import { useState } from 'preact/hooks';
import { percent } from '../../protocol/wording';
import { ArrowList } from '../kit/arrow-list';
import { Hint, IconButton, RowButton, Section, singleClick } from '../kit/controls';
import { onDelete, pointing } from '../kit/gestures';
import { headingNoun } from '../kit/media';
import { PlayTermButton } from '../kit/player/player';
import { Confidence, Dismissed, Evidence } from '../kit/suggestion-parts';
import type { ItemProps } from './use-caption';

interface SuggestionsProps extends ItemProps {
  /** The suggestion that the pointer or the keyboard is on. */
  point(term: string | undefined): void;
}

export function Suggestions({ folder, caption, revision, browse, point }: SuggestionsProps) {
  const { item, suggestions } = caption;
  const [explained, setExplained] = useState<{ file: string; term: string }>();

  return (
    <Section title="Suggestions">
      <ArrowList class="rows" label="Suggestions">
        {suggestions.map(({ term, confidence }) => {
          const expanded = explained?.file === item.file && explained.term === term;
          const dismiss = () => caption.dismiss(term, true);
          return (
            <li key={term} onKeyDown={onDelete(dismiss)} {...pointing(term, point)}>
              <div class="row">
                <RowButton
                  icon="add"
                  term={term}
                  title={`Add ${term}`}
                  label={`Add ${term}, ${percent(confidence)} confidence`}
                  onClick={() => caption.add([term])}
                >
                  <Confidence share={confidence} />
                </RowButton>
                <PlayTermButton folder={folder} file={item.file} term={term} />
                <IconButton
                  icon="eye"
                  label={`${headingNoun()} behind ${term}`}
                  expanded={expanded}
                  onClick={() => setExplained(expanded ? undefined : { file: item.file, term })}
                />
                <IconButton
                  icon="type-hierarchy-sub"
                  label={`Terms similar to ${term}`}
                  onClick={() => browse(term)}
                />
                <IconButton icon="close" label={`Dismiss ${term}`} onClick={singleClick(dismiss)} />
              </div>
              {expanded && (
                <Evidence {...{ folder, term, revision }} file={item.file} language={caption.language} />
              )}
            </li>
          );
        })}
      </ArrowList>
      {suggestions.length === 0 && (
        <Hint>Nothing to suggest. Caption more {item.medium}s like this one.</Hint>
      )}
      {suggestions.length > 0 && !item.indexed && (
        <Hint>From keywords alone: the {item.medium} has not been read.</Hint>
      )}
      <Dismissed caption={caption} />
    </Section>
  );
}
