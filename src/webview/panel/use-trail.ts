import { useState } from 'preact/hooks';

/** A wish to see a keyword's similar terms or, with none, the search. Each wish is a new object. */
export interface BrowseRequest {
  keyword?: string;
}

/** A term's page or, with no `term`, the vocabulary as filtered by `query`. */
export interface Stop {
  term?: string;
  query: string;
}

/** Where the user has been in the vocabulary, like a browser's history. */
export function useTrail() {
  const [{ stops, at }, setTrail] = useState<{ stops: Stop[]; at: number }>({
    stops: [{ query: '' }],
    at: 0,
  });
  const stop = stops[at];
  const put = (next: Stop, index: number) => setTrail({ stops: [...stops.slice(0, index), next], at: index });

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
