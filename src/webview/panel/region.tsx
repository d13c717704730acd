import type { Region } from '../../protocol/reasons';
import { placeOf } from '../kit/boxes';
import { IconButton } from '../kit/buttons';
import { ThumbnailGrid } from '../kit/grid/thumbnail-grid';
import { capital } from '../kit/media';
import { span } from '../kit/player/time';
import { Failure, Hint } from '../kit/section';
import { useAnswer } from '../kit/use-answer';
import { TermRows } from './term-rows';
import type { ItemProps } from './use-caption';

const similarCount = 8;
const termCount = 4;

interface PickedRegionProps extends ItemProps {
  region: Region;
  close(): void;
}

/** What the collection says of the region that the user has picked. */
export function PickedRegion({ folder, caption, region, revision, browse, close }: PickedRegionProps) {
  const { file, index, box, moment } = region;
  const part = moment ? 'moment' : 'region';
  async function read() {
    const { similar, terms } = await folder.aroundRegion(file, index, similarCount);
    return { similar, terms: await folder.lookUp(terms.slice(0, termCount), caption.within) };
  }
  const { value, error } = useAnswer(read, [file, index], [revision]);

  return (
    <section class="picked-region" aria-label={`Picked ${part}`}>
      <div class="title-row">
        <h2>{capital(part)}</h2>
        <span class="detail">{moment ? span(moment) : placeOf(box)}</span>
        <IconButton
          icon="search"
          label={`Search by This ${capital(part)}`}
          onClick={() => folder.findSimilar(file, { region: { file, index } })}
        />
        <IconButton icon="close" label={`Close the ${capital(part)}`} onClick={close} />
      </div>
      <Failure message={error} />
      {value && <TermRows label="Likely keywords" terms={value.terms} caption={caption} goTo={browse} />}
      {value?.terms.length === 0 && <Hint>The captions tie no term to this {part}.</Hint>}
      {value && value.similar.length > 0 && (
        <>
          <p class="list-label">Similar {part}s</p>
          <ThumbnailGrid folder={folder} items={value.similar} label={`Similar ${part}s`} />
        </>
      )}
    </section>
  );
}
