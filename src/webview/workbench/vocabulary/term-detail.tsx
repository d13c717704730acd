import { counted } from '../../../protocol/wording';
import { IconButton } from '../../kit/buttons';
import { ThumbnailGrid } from '../../kit/grid/thumbnail-grid';
import { headingNoun, noun } from '../../kit/media';
import { Failure, Hint } from '../../kit/section';
import type { ViewProps } from '../view-props';
import { TermMap } from './term-map';
import { useNeighbourhood } from './use-neighbourhood';

interface TermDetailProps extends ViewProps {
  term: string;
  counts: Map<string, number>;
  onWalk(term: string): void;
  onBack?(): void;
  onRename(): void;
  onRemove(): void;
}

export function TermDetail(props: TermDetailProps) {
  const { folder, go, term, counts, onWalk, onBack } = props;
  const { value, error } = useNeighbourhood(props, term, counts);
  const showPictures = async () => go({ view: 'gallery', where: await folder.queryFor(term) });

  return (
    <section class="detail" aria-label="Selected term">
      <div class="toolbar heading">
        <IconButton icon="arrow-left" label="Back" unavailable={!onBack} onClick={() => onBack?.()} />
        <h2 class="term" dir="auto" title={term}>
          {term}
        </h2>
        <span class="count quiet">{counted(counts.get(term) ?? 0, noun())}</span>
        <IconButton icon="file-media" label="Show in Gallery" onClick={showPictures} />
        <IconButton
          icon="tag"
          label={`Find More ${headingNoun()}`}
          onClick={() => go({ view: 'term', term })}
        />
        <IconButton icon="edit" label="Rename (F2)" onClick={props.onRename} />
        <IconButton icon="trash" label="Remove… (Delete)" onClick={props.onRemove} />
      </div>
      <Failure message={error} />
      {value && (
        <>
          <TermMap terms={value.terms} links={value.links} onWalk={onWalk} onBack={onBack} />
          <Hint>
            {value.terms.length > 1
              ? 'Nearer terms are more related, and larger ones more used.'
              : 'No related terms yet.'}
          </Hint>
          <ThumbnailGrid folder={folder} items={value.examples} label={`Typical ${noun()}s`} />
        </>
      )}
    </section>
  );
}
