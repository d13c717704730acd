/** The Similar Terms section: a search of the vocabulary, a page for each term, and Back and Forward. */
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { AttributeSummary } from '../../protocol/across';
import type { TermCount } from '../../protocol/engine';
import { counted } from '../../protocol/wording';
import { Failure, Hint, IconButton, Section } from '../kit/controls';
import { ThumbnailGrid } from '../kit/grid/thumbnail';
import { useAnswer } from '../kit/hooks';
import type { PageFolder } from '../kit/host';
import { headingNoun, noun } from '../kit/media';
import { AddButton, TermCounterparts, TermRows } from './goes-with';
import type { PanelCaption } from './use-caption';

/** A request to show a keyword's similar terms or, with none, the search. Each request is a new object. */
export interface BrowseRequest {
  keyword?: string;
}

/** A term's page or, with no `term`, the vocabulary as filtered by `query`. */
interface TrailStop {
  term?: string;
  query: string;
}

/** Where the user has been in the vocabulary, like a browser's history. */
function useTrail() {
  const [{ stops, at }, setTrail] = useState<{ stops: TrailStop[]; at: number }>({
    stops: [{ query: '' }],
    at: 0,
  });
  const stop = stops[at];
  const put = (next: TrailStop, index: number) =>
    setTrail({ stops: [...stops.slice(0, index), next], at: index });

  return {
    stop,
    back: at > 0 ? () => setTrail({ stops, at: at - 1 }) : undefined,
    forward: at < stops.length - 1 ? () => setTrail({ stops, at: at + 1 }) : undefined,
    visit(term: string): void {
      if (term !== stop.term) put({ term, query: '' }, at + 1);
    },
    /** Typing refines one stop, and does not leave one for each letter. */
    search: (query: string) => put({ query }, stop.term === undefined ? at : at + 1),
  };
}

const matchCount = 30;
const relatedCount = 8;
const exampleCount = 12;

interface TermPageData {
  stop: TrailStop;
  /** The picture that says which collection the page is about. */
  within?: string;
  /** The stop's term, if a caption has it or it has a meaning. `terms` are then related to it, and otherwise matches. */
  found?: TermCount;
  terms: TermCount[];
  examples: string[];
}

/** The term that is spelled like `query`, or else its best match, or else the word as it was typed. */
async function bestMatch(folder: PageFolder, query: string, within?: string) {
  const [exact] = await folder.lookUp([query], within);
  if (exact.count > 0 || exact.newFrom) return exact;
  return (await folder.terms({ query, top: 1, within, newWords: true })).at(0) ?? exact;
}

async function fetchPage(
  folder: PageFolder,
  stop: TrailStop,
  takesAnyWord: boolean,
  within?: string,
): Promise<TermPageData> {
  const [found] = stop.term === undefined ? [] : await folder.lookUp([stop.term], within);
  if (!found || (found.count === 0 && !takesAnyWord)) {
    const query = stop.term ?? stop.query.trim();
    const terms = await folder.terms({ query, top: matchCount, within, newWords: true });
    return { stop, within, terms, examples: [] };
  }
  const [terms, examples] = await Promise.all([
    folder.related(found.term, relatedCount, within),
    folder.examples(found.term, exampleCount, within),
  ]);
  return { stop, within, found, terms, examples };
}

const regionCount = 8;

interface TermPageProps extends Omit<TermsProps, 'request' | 'takesAnyWord'> {
  page: TermPageData;
  goTo(term: string): void;
}

function TermPage({ folder, page, caption, revision, attributes, goTo }: TermPageProps) {
  const { stop, found, terms, examples } = page;
  const title = found?.term ?? stop.term;
  const listLabel = found
    ? 'Related terms'
    : title || stop.query.trim()
      ? 'Matching terms'
      : terms.at(0)?.newFrom
        ? 'Words that suit this folder'
        : 'Most used terms';

  return (
    <>
      {title !== undefined && (
        <div class="title-row term-title">
          <h3 class="term" dir="auto" title={title} tabIndex={-1}>
            {title}
          </h3>
          <span class="detail">
            {found?.count ? counted(found.count, found.inText ? 'text' : noun()) : 'in no saved caption'}
          </span>
          {caption && <AddButton caption={caption} term={title} language={found?.language} />}
        </div>
      )}
      <TermRows label={listLabel} terms={terms} caption={caption} goTo={goTo} />
      {terms.length === 0 && <Hint>{found ? 'No related terms yet.' : 'No term matches.'}</Hint>}
      {found?.count === 0 && examples.length > 0 && (
        <>
          <p class="list-label">{headingNoun()} that it may suit</p>
          <ThumbnailGrid
            folder={folder}
            items={examples}
            label={`${headingNoun()} that ${found.term} may suit`}
          />
        </>
      )}
      {found && found.count > 0 && (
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

/** Typical regions take longer than the rest of a term's page, so they are asked for apart and drawn last. */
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

interface TermsProps {
  folder: PageFolder;
  caption?: PanelCaption;
  revision: number;
  attributes: AttributeSummary[];
  request?: BrowseRequest;
  /** Whether a word that no caption has gets a page too. */
  takesAnyWord: boolean;
}

/** The section is mounted anew when the engine restarts, and must not take the focus for an old request. */
const served = new WeakSet<BrowseRequest>();

export function Terms({ folder, caption, revision, attributes, request, takesAnyWord }: TermsProps) {
  const { stop, back, forward, visit, search } = useTrail();
  const within = caption?.within;
  const { value: page, error } = useAnswer(
    () => fetchPage(folder, stop, takesAnyWord, within),
    [stop],
    [revision, within],
  );
  const input = useRef<HTMLInputElement>(null);
  const results = useRef<HTMLDivElement>(null);
  const arriving = useRef(false);

  function goTo(term: string): void {
    arriving.current = term !== stop.term;
    if (arriving.current) visit(term);
    else showResults();
  }

  function showResults(): void {
    results.current?.closest('details')?.scrollIntoView({ block: 'nearest' });
    results.current?.querySelector('h3')?.focus({ preventScroll: true });
  }

  useLayoutEffect(() => {
    if (!request || served.has(request)) return;
    served.add(request);
    input.current?.closest('details')?.setAttribute('open', '');
    if (request.keyword !== undefined) return goTo(request.keyword);
    search('');
    input.current?.focus();
  }, [request]);

  useLayoutEffect(() => {
    if (!arriving.current || page?.stop !== stop) return;
    arriving.current = false;
    if (document.hasFocus()) showResults();
  }, [page]);

  async function onSearchKey(event: KeyboardEvent): Promise<void> {
    if (event.isComposing) return;
    if (event.key === 'Escape') search('');
    if (event.key === 'ArrowDown') {
      event.preventDefault();
      results.current?.querySelector<HTMLElement>('.row-main')?.focus();
    }
    if (event.key === 'Enter' && stop.query.trim()) {
      // The list on show may be a letter behind.
      const best = await bestMatch(folder, stop.query.trim(), within);
      if (best.count > 0 || best.newFrom || takesAnyWord) goTo(best.term);
    }
  }

  return (
    <Section title="Similar Terms">
      <div class="search-row">
        <input
          ref={input}
          type="text"
          dir="auto"
          placeholder="Search the vocabulary"
          aria-label="Search the vocabulary"
          value={stop.query}
          onInput={(event) => search(event.currentTarget.value)}
          onKeyDown={onSearchKey}
        />
        <IconButton icon="arrow-left" label="Back" unavailable={!back} onClick={() => back?.()} />
        <IconButton icon="arrow-right" label="Forward" unavailable={!forward} onClick={() => forward?.()} />
      </div>
      <Failure message={error} />
      <div ref={results} class="term-page">
        {page && <TermPage {...{ folder, page, caption, revision, attributes, goTo }} />}
      </div>
    </Section>
  );
}
