import { ArrowList } from '../kit/arrow-list';
import { Icon, IconButton, singleClick } from '../kit/buttons';
import { counted } from '../kit/counted';
import type { Folder } from '../kit/host';
import { Hint } from '../kit/section';
import { ThumbnailGrid } from '../kit/thumbnail';
import { type Page, sameTerm } from './look-up';
import type { Caption } from './use-caption';

interface TermPageProps {
  folder: Folder;
  page: Page;
  caption?: Caption;
  goTo(term: string): void;
}

export function TermPage({ folder, page, caption, goTo }: TermPageProps) {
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
          <span class="detail">{found ? counted(found.count, 'picture') : 'in no saved caption'}</span>
          {caption && <AddButton caption={caption} term={title} />}
        </div>
      )}
      {terms.length > 0 && <p class="list-label">{listLabel}</p>}
      <ArrowList class="rows" label={listLabel}>
        {terms.map(({ term, count }) => (
          <li key={term} class="row">
            <button
              type="button"
              class="row-main"
              title={term}
              aria-label={`${term}, ${counted(count, 'picture')}`}
              onClick={singleClick(() => goTo(term))}
            >
              <Icon name="tag" />
              <bdi class="term">{term}</bdi>
              <span class="detail">{count.toLocaleString('en')}</span>
            </button>
            {caption && <AddButton caption={caption} term={term} />}
          </li>
        ))}
      </ArrowList>
      {terms.length === 0 && <Hint>{found ? 'No related terms yet.' : 'No term matches.'}</Hint>}
      {found && (
        <>
          <p class="list-label">Pictures</p>
          <ThumbnailGrid folder={folder} files={examples} label={`Pictures with ${found.term}`} />
        </>
      )}
    </>
  );
}

function AddButton({ caption, term }: { caption: Caption; term: string }) {
  const present = caption.item.keywords.some((keyword) => sameTerm(keyword, term));
  return (
    <IconButton
      icon={present ? 'check' : 'add'}
      label={present ? `This picture has ${term}` : `Add ${term} to this picture`}
      unavailable={present}
      onClick={() => caption.edit({ add: [term] })}
    />
  );
}
