/** Beside a search's results: its examples, and the items marked right. */

import { useMemo, useState } from 'preact/hooks';
import { quoted } from '../../../protocol/wording';
import { ArrowList } from '../../kit/arrow-list';
import { Chip, Hint } from '../../kit/controls';
import { useAnswer } from '../../kit/hooks';
import { isPlayable } from '../../kit/media';
import { Player } from '../../kit/player/player';
import { RegionPicture } from '../../kit/region-picture';
import { GroupKeywords, useSelectionActions } from '../gallery/selection';
import { PictureTray } from './small-picture';
import type { SearchProps } from './use-search';

/** What the search starts from. On a lone example, a region can be picked. */
export function Examples({ folder, revision, go, searcher }: SearchProps) {
  const { text, like = [], terms = [], region } = searcher.session.start;
  const lone = region?.file ?? (like.length === 1 && searcher.isItem(like[0]) ? like[0] : undefined);
  const others = like.filter((file) => file !== lone);
  const { value: regions = [] } = useAnswer(
    async () => (lone ? folder.regions(lone) : []),
    [lone],
    [revision],
  );

  const pick = (file: string, index: number | undefined) =>
    searcher.amend(
      index === undefined
        ? { like: [file, ...others], region: undefined }
        : { like: others, region: { file, index } },
    );

  return (
    <>
      <h2>Looking for</h2>
      {text && (
        <Hint>
          <bdi>{quoted(text)}</bdi>
        </Hint>
      )}
      {lone && isPlayable(lone) && (
        <Player
          {...{ folder, revision }}
          file={lone}
          pixels={512}
          picked={region?.index}
          picking={{ label: 'Search by This Moment', pick: (index) => pick(lone, index) }}
        />
      )}
      {lone && !isPlayable(lone) && (
        <div class="lone-example">
          <RegionPicture
            folder={folder}
            file={lone}
            pixels={512}
            regions={regions.filter(({ file }) => file === lone)}
            picked={region?.index}
            hint="Pick a region to search by it"
            onPick={(index) => pick(lone, index)}
          />
        </div>
      )}
      {others.length > 0 && (
        <PictureTray
          folder={folder}
          files={others}
          label="Examples"
          removalLabel={(file) => `Remove the example ${file}`}
          onRemove={(file) => searcher.amend({ like: like.filter((other) => other !== file) })}
        />
      )}
      {terms.length > 0 && (
        <ArrowList class="search-terms" label="Terms">
          {terms.map((term) => (
            <Chip
              key={term}
              keyword={term}
              label={`Show the keyword ${term}`}
              onClick={() => go({ view: 'term', term })}
              onRemove={() => searcher.amend({ terms: terms.filter((other) => other !== term) })}
            />
          ))}
        </ArrowList>
      )}
    </>
  );
}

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
