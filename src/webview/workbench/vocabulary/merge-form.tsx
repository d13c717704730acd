import { useState } from 'preact/hooks';
import type { TermCount } from '../../../protocol/engine';
import { counted } from '../../../protocol/wording';
import { Button } from '../../kit/buttons';
import { noun } from '../../kit/media';

/** The one to keep is among the commonest, however many are selected. */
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
