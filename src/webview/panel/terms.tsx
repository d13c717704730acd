import { useLayoutEffect, useRef } from 'preact/hooks';
import type { AttributeSummary } from '../../protocol/across';
import { IconButton } from '../kit/buttons';
import type { PageFolder } from '../kit/host';
import { Failure, Section } from '../kit/section';
import { useAnswer } from '../kit/use-answer';
import { bestMatch, fetchPage } from './look-up';
import { TermPage } from './term-page';
import type { PanelCaption } from './use-caption';
import { type BrowseRequest, useTrail } from './use-trail';

interface TermsProps {
  folder: PageFolder;
  caption?: PanelCaption;
  revision: number;
  attributes: AttributeSummary[];
  request?: BrowseRequest;
}

/** The section is mounted anew when the engine restarts, and must not take the focus for an old request. */
const served = new WeakSet<BrowseRequest>();

export function Terms({ folder, caption, revision, attributes, request }: TermsProps) {
  const { stop, back, forward, visit, search } = useTrail();
  const within = caption?.within;
  const { value: page, error } = useAnswer(() => fetchPage(folder, stop, within), [stop], [revision, within]);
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
      if (best) goTo(best.term);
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
