import { ArrowList } from '../../kit/arrow-list';
import { Chip } from '../../kit/chip';
import { lasts } from '../../kit/media';
import { Player } from '../../kit/player/player';
import { RegionPicture } from '../../kit/region-picture';
import { useAnswer } from '../../kit/use-answer';
import { PictureTray } from './small-picture';
import type { SearchProps } from './use-search';

/** What the search starts from. On a lone example, a region can be picked. */
export function Examples({ folder, revision, go, searcher }: SearchProps) {
  const { like = [], terms = [], region } = searcher.session.start;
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
      {lone && lasts(lone) && (
        <Player
          {...{ folder, revision }}
          file={lone}
          pixels={512}
          picked={region?.index}
          picking={{ label: 'Search by This Moment', pick: (index) => pick(lone, index) }}
        />
      )}
      {lone && !lasts(lone) && (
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
