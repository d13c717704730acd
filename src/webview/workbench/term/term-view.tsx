import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { counted } from '../../../protocol/wording';
import { Button, Failure, NewMark } from '../../kit/controls';
import { useAnswer, usePacedAnswer, useSteadyRows } from '../../kit/hooks';
import { knowsWords } from '../../kit/indexing';
import { KeywordInput } from '../../kit/input/keyword-input';
import { headingNoun, noun } from '../../kit/media';
import type { ViewProps } from '../views';
import type { CandidateKind } from './screenful';
import { Screenful } from './screenful';
import './term-view.css';

const offeredTerms = 24;
const kinds: [CandidateKind, string][] = [
  ['lacking', 'May Lack It'],
  ['doubtful', 'May Not Deserve It'],
];

/** One keyword across many pictures. */
export function TermView(view: ViewProps) {
  const { folder, directory, revision, status, place, go } = view;
  const [kind, setKind] = useState<CandidateKind>('lacking');
  useLayoutEffect(() => place.kind && setKind(place.kind), [place]);
  const choose = (term: string) => go({ view: 'term', term });
  const { value: [chosen] = [], error } = useAnswer(
    async () => (place.term === undefined ? [] : folder.lookUp([place.term], directory || undefined)),
    [folder, place.term],
    [revision],
  );
  // A term that is removed from its last caption keeps its screenful, so that this can be taken back.
  const known = useRef<string | undefined>(undefined);
  if (chosen && (chosen.count > 0 || knowsWords(status))) known.current = chosen.term;
  const term = chosen && chosen.term === known.current ? chosen.term : undefined;

  return (
    <div class="term-view">
      <div class="toolbar">
        <KeywordInput
          folder={folder}
          within={directory || undefined}
          label="Choose a keyword"
          place={{ field: 'term', files: [] }}
          single
          autofocus={place.term === undefined}
          onSubmit={([typed]) => choose(typed)}
        />
        {chosen && (
          <h2>
            <bdi class="term">{chosen.term}</bdi>
            <NewMark from={chosen.newFrom} />
            <span class="quiet">on {counted(chosen.count, noun())}</span>
          </h2>
        )}
        <div class="kinds">
          {kinds.map(([value, label]) => (
            <button key={value} type="button" aria-pressed={kind === value} onClick={() => setKind(value)}>
              {label}
            </button>
          ))}
        </div>
      </div>
      <Failure message={error} />
      {term !== undefined && <Screenful key={`${kind} ${term}`} view={view} term={term} kind={kind} />}
      {term === undefined && (chosen || place.term === undefined) && (
        <Start view={view} isUnknown={chosen !== undefined} choose={choose} />
      )}
    </div>
  );
}

function Start(props: { view: ViewProps; isUnknown: boolean; choose(term: string): void }) {
  const { folder, directory, revision, status, go } = props.view;
  const { value } = usePacedAnswer(
    () => folder.terms({ top: offeredTerms, within: directory || undefined, newWords: true, offered: true }),
    [folder],
    revision,
  );
  const { rows: terms, hovering } = useSteadyRows(value ?? [], '');
  return (
    <div class="empty">
      <p role="status">
        {props.isUnknown
          ? `No ${noun()} has this keyword yet. Give it to one, and the others that may lack it show here.`
          : `${knowsWords(status) ? 'Type any word or choose one' : 'Choose a keyword'}, to confirm it on a screenful of ${noun()}s at a time.`}
      </p>
      <div class="offered" {...hovering}>
        {terms.map(({ term, newFrom }) => (
          <button key={term} type="button" class="chip" onClick={() => props.choose(term)}>
            <bdi class="term">{term}</bdi> <NewMark from={newFrom} />
          </button>
        ))}
      </div>
      {value?.length === 0 && !knowsWords(status) && (
        <Button label={`Name Some ${headingNoun()} First`} onClick={() => go({ view: 'next' })} />
      )}
    </div>
  );
}
