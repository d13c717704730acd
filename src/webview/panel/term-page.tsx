import type { AttributeSummary } from '../../protocol/across';
import { counted } from '../../protocol/wording';
import { ThumbnailGrid } from '../kit/grid/thumbnail-grid';
import type { PageFolder } from '../kit/host';
import { headingNoun, noun } from '../kit/media';
import { Failure, Hint } from '../kit/section';
import { useAnswer } from '../kit/use-answer';
import { TermCounterparts } from './goes-with';
import type { TermPageData } from './look-up';
import { AddButton, TermRows } from './term-rows';
import type { PanelCaption } from './use-caption';

const regionCount = 8;

interface TermPageProps {
  folder: PageFolder;
  page: TermPageData;
  caption?: PanelCaption;
  revision: number;
  attributes: AttributeSummary[];
  goTo(term: string): void;
}

export function TermPage({ folder, page, caption, revision, attributes, goTo }: TermPageProps) {
  const { stop, found, terms, examples } = page;
  const title = found?.term ?? stop.term;
  const listLabel = found
    ? 'Related terms'
    : title || stop.query.trim()
      ? 'Matching terms'
      : 'Most used terms';

  return (
    <>
      {title !== undefined && (
        <div class="title-row term-title">
          <h3 class="term" dir="auto" title={title} tabIndex={-1}>
            {title}
          </h3>
          <span class="detail">
            {found ? counted(found.count, found.inText ? 'text' : noun()) : 'in no saved caption'}
          </span>
          {caption && <AddButton caption={caption} term={title} language={found?.language} />}
        </div>
      )}
      <TermRows label={listLabel} terms={terms} caption={caption} goTo={goTo} />
      {terms.length === 0 && <Hint>{found ? 'No related terms yet.' : 'No term matches.'}</Hint>}
      {found && (
        <>
          <TermCounterparts {...{ folder, caption, revision, attributes }} found={found} browse={goTo} />
          <p class="list-label">
            {headingNoun()}
            {attributes.length > 0 && ' that have it'}
          </p>
          <ThumbnailGrid folder={folder} items={examples} label={`${headingNoun()} with ${found.term}`} />
          <TypicalRegions key={found.term} folder={folder} page={page} term={found.term} />
        </>
      )}
    </>
  );
}

/** Asked for apart from the page, and drawn last, since it takes longer than the rest. */
function TypicalRegions({ folder, page, term }: { folder: PageFolder; page: TermPageData; term: string }) {
  const { value, error } = useAnswer(() => folder.typicalRegions(term, regionCount, page.within), [], [page]);
  if (!value?.length) return <Failure message={error} />;
  const title = value.every(({ moment }) => moment) ? 'Typical moments' : 'Typical regions';
  return (
    <>
      <p class="list-label">{title}</p>
      <ThumbnailGrid folder={folder} items={value} label={`${title} of ${term}`} />
    </>
  );
}
