import { useMemo, useState } from 'preact/hooks';
import { Hint } from '../../kit/section';
import { GroupKeywords } from '../gallery/group-keywords';
import { useSelectionActions } from '../gallery/use-selection-actions';
import { PictureTray } from './small-picture';
import type { SearchProps } from './use-search';

/** The pictures marked right in any round, whose keywords are changed as those of a selection are. */
export function Found(props: SearchProps) {
  const { folder, searcher } = props;
  const { found } = searcher;
  const { like = [], region } = searcher.session.start;
  const examples = [...like, ...(region ? [region.file] : [])].filter(searcher.isItem);
  const [withExamples, setWithExamples] = useState(false);
  const selection = useMemo(
    () => (withExamples ? [...new Set([...found, ...examples])] : found),
    [found, withExamples, examples.join('\0')],
  );
  const asSelection = { ...props, listing: { ...props.listing, selection } };
  const { change } = useSelectionActions(asSelection);

  return (
    <>
      <h2>{found.length.toLocaleString('en')} marked right</h2>
      {found.length === 0 ? (
        <Hint>They gather here, and can then be given a keyword in one step.</Hint>
      ) : (
        <>
          <PictureTray
            folder={folder}
            files={found}
            label="Marked right"
            removalLabel={(file) => `Mark ${file} as wrong`}
            onRemove={searcher.retract}
          />
          {examples.length > 0 && (
            <label class="with-examples">
              <input type="checkbox" checked={withExamples} onChange={() => setWithExamples(!withExamples)} />
              Change the {examples.length === 1 ? 'example' : 'examples'} too
            </label>
          )}
          <GroupKeywords
            {...asSelection}
            change={async (step, keywords) => {
              const outcome = await change(step, keywords);
              if (outcome.taken) searcher.logMarks();
              return outcome;
            }}
          />
        </>
      )}
    </>
  );
}
