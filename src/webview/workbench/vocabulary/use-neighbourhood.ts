import { useRef } from 'preact/hooks';
import { usePacedAnswer } from '../../kit/use-paced-answer';
import type { ViewProps } from '../view-props';
import type { Link } from './map-layout';

const neighbourCount = 14;
/** Two neighbours are linked if one is among this many closest to the other. */
const linkRank = 3;
const exampleCount = 12;
/** In milliseconds. An arrow key held down passes terms faster, and must not start their walks. */
const linger = 80;

/** What surrounds a term, among the terms in `counts`. It comes whole, so that no dot moves under the pointer. */
export function useNeighbourhood(props: ViewProps, term: string, counts: Map<string, number>) {
  const { folder, directory, revision } = props;
  const wanted = useRef(term);
  wanted.current = term;

  async function linksAmong(neighbours: string[]): Promise<Link[]> {
    const links: Link[] = [];
    for (const from of neighbours) {
      if (wanted.current !== term) break;
      for (const { term: to } of await folder.related(from, linkRank, directory)) {
        const isKnown = links.some(([a, b]) => a === to && b === from);
        if (neighbours.includes(to) && !isKnown) links.push([from, to]);
      }
    }
    return links;
  }

  async function surroundings() {
    await new Promise((resolve) => setTimeout(resolve, linger));
    if (wanted.current !== term) return undefined;
    // A term that only unreviewed suggestions have is not in the graph.
    const [known] = await folder.lookUp([term], directory);
    const [related, examples] = await Promise.all([
      known.count > 0 ? folder.related(term, 4 * neighbourCount, directory) : [],
      folder.examples(term, exampleCount, directory),
    ]);
    const neighbours = related.filter((other) => counts.has(other.term)).slice(0, neighbourCount);
    const terms = [{ term, score: 1 }, ...neighbours].map((each) => ({
      ...each,
      count: counts.get(each.term) ?? 0,
    }));
    return { terms, examples, links: await linksAmong(neighbours.map((other) => other.term)) };
  }

  return usePacedAnswer(surroundings, [folder, term], revision);
}
