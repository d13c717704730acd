/** Beside the list: one term's map and examples, or the form that merges several. */

import { useRef, useState } from 'preact/hooks';
import type { TermCount } from '../../../protocol/engine';
import { counted } from '../../../protocol/wording';
import { Button, Failure, Hint, IconButton } from '../../kit/controls';
import { ThumbnailGrid } from '../../kit/grid/thumbnail';
import { usePacedAnswer } from '../../kit/hooks';
import { headingNoun, noun } from '../../kit/media';
import type { ViewProps } from '../views';
import type { Link } from './map-layout';
import { TermMap } from './term-map';

const neighbourCount = 14;
/** Two neighbours are linked if one is among this many closest to the other. */
const linkRank = 3;
const exampleCount = 12;
/** How long a term must stay selected before it is looked up, so that a held arrow key starts no work. */
const restMs = 80;

/** What surrounds a term, among the terms in `counts`. It comes whole, so that no dot moves under the pointer. */
function useNeighbourhood(props: ViewProps, term: string, counts: Map<string, number>) {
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
    await new Promise((resolve) => setTimeout(resolve, restMs));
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

/** However many terms are selected, only the commonest are offered as the one to keep. */
const mostOffered = 200;

interface MergeFormProps {
  terms: TermCount[];
  onMerge(kept: string): void;
  onRemove(): void;
}

export function MergeForm({ terms, onMerge, onRemove }: MergeFormProps) {
  const offered = [...terms].sort((a, b) => b.count - a.count).slice(0, mostOffered);
  const [chosen, choose] = useState<string>();
  const kept = (offered.find(({ term }) => term === chosen) ?? offered[0]).term;

  return (
    <section class="detail" aria-label="Selected terms">
      <div class="toolbar">
        <h2>{counted(terms.length, 'term')}</h2>
        <span class="quiet">Choose the one to keep.</span>
      </div>
      <div class="choices" role="radiogroup" aria-label="Term to keep">
        {offered.map(({ term, count }) => (
          <label key={term} title={term}>
            <input type="radio" name="kept" checked={term === kept} onChange={() => choose(term)} />
            <bdi class="term">{term}</bdi>
            <span class="count quiet">{counted(count, noun())}</span>
          </label>
        ))}
      </div>
      <div class="toolbar">
        <Button label="Merge…" onClick={() => onMerge(kept)} />
        <Button secondary label="Remove All…" onClick={onRemove} />
      </div>
    </section>
  );
}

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
