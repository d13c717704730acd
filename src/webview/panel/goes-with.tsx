/**
 * What goes with an item or a term, in its own attribute or another: rows of terms, sounds, other languages.
 */

import type { AttributeSummary, Value } from '../../protocol/across';
import type { TermCount } from '../../protocol/engine';
import type { Medium } from '../../protocol/media';
import { counted } from '../../protocol/wording';
import { ArrowList } from '../kit/arrow-list';
import { languageName, ofKind } from '../kit/attributes';
import { Hint, Icon, IconButton, Menu, NewMark, RowButton, Section, singleClick } from '../kit/controls';
import { ThumbnailGrid } from '../kit/grid/thumbnail';
import { usePacedAnswer } from '../kit/hooks';
import { useKept } from '../kit/host';
import { noun } from '../kit/media';
import type { ItemProps, PanelCaption } from './use-caption';

interface TermRowsProps {
  label: string;
  terms: TermCount[];
  caption?: PanelCaption;
  goTo(term: string): void;
}

/** Terms that lead to their pages, and can be added to the picture. */
export function TermRows({ label, terms, caption, goTo }: TermRowsProps) {
  return (
    <>
      {terms.length > 0 && <p class="list-label">{label}</p>}
      <ArrowList class="rows" label={label}>
        {terms.map(({ term, count, language, newFrom }) => (
          <li key={term} class="row">
            <RowButton
              icon="tag"
              term={term}
              title={term}
              label={`${term}, ${newFrom ? 'new' : counted(count, noun())}`}
              onClick={() => goTo(term)}
            >
              {newFrom ? (
                <NewMark from={newFrom} />
              ) : (
                <span class="detail">{count.toLocaleString('en')}</span>
              )}
            </RowButton>
            {caption && <AddButton {...{ caption, term, language }} />}
          </li>
        ))}
      </ArrowList>
    </>
  );
}

/** Absent for a term of another language than the open caption file's. */
export function AddButton({
  caption,
  term,
  language,
}: { caption: PanelCaption } & Pick<TermCount, 'term' | 'language'>) {
  if (language && caption.language !== undefined && language !== caption.language) return null;
  const present = caption.terms.has(term);
  const { medium } = caption.item;
  return (
    <IconButton
      icon={present ? 'check' : 'add'}
      label={present ? `This ${medium} has ${term}` : `Add ${term} to this ${medium}`}
      unavailable={present}
      onClick={() => caption.add([term])}
    />
  );
}

const thumbnailCount = 4;
const nameCount = 5;

const titles = new Map([
  ['terms', 'Terms'],
  ['text', 'Words in texts'],
  ['looks', 'Looks'],
  ['motion', 'Motions'],
  ['sound', 'Sounds'],
  ['topic', 'Documents'],
]);

const titleOf = ({ name, kind }: AttributeSummary) =>
  kind === 'language' ? `${languageName(name)} terms` : (titles.get(name) ?? name);

/** A term's page shows also while no item is open. */
type TermPageContext = Omit<ItemProps, 'caption'> & Partial<Pick<ItemProps, 'caption'>>;

interface CounterpartsProps extends TermPageContext {
  from: Value;
  to: AttributeSummary;
  label: string;
  /** The hint to show if nothing goes with the value. Without one, nothing is shown. */
  ifNone?: string;
}

/** What goes with a value in another attribute: items to open or play, terms to go on to, or other words. */
function Counterparts(props: CounterpartsProps) {
  const { folder, caption, revision, browse, from, to, label, ifNone } = props;
  const subject = [JSON.stringify(from), to.name, caption?.within].join('\n');
  const top = to.kind === 'sense' && to.name !== 'topic' ? thumbnailCount : nameCount;
  const { value, error } = usePacedAnswer(
    async (signal) => ({
      subject,
      found: await folder.goesWith(from, to.name, { signal, top, within: caption?.within }),
    }),
    [subject],
    revision,
  );
  if (error) return ifNone ? <Hint>{error}</Hint> : null;
  if (value?.subject !== subject) return null;
  if (value.found.length === 0) return ifNone ? <Hint>{ifNone}</Hint> : null;

  const terms = value.found.filter((found) => found.term !== undefined);
  if (to.name === (caption?.language || 'terms'))
    return <TermRows label={label} terms={terms} caption={caption} goTo={browse} />;
  return (
    <>
      <p class="list-label">{label}</p>
      {terms.length > 0 ? (
        <ArrowList class="counterparts" label={label}>
          {terms.map(({ term, count }) => (
            <li key={term} class="chip">
              <button
                type="button"
                class="term"
                dir="auto"
                title={counted(count, noun())}
                onClick={singleClick(() => browse(term))}
              >
                {term}
              </button>
            </li>
          ))}
        </ArrowList>
      ) : (
        <ThumbnailGrid
          folder={folder}
          items={value.found.filter((found) => found.file !== undefined)}
          label={label}
        />
      )}
    </>
  );
}

/** The attributes besides its terms that an item can have, the most telling first. */
const ownAttributes: Record<Medium, string[]> = {
  picture: ['looks'],
  sound: ['sound'],
  clip: ['motion', 'looks', 'sound', 'text'],
  document: ['topic', 'text'],
};

const ownTitle = (attribute: AttributeSummary) =>
  attribute.kind === 'sense' || attribute.kind === 'text'
    ? `Its ${attribute.name}`
    : `Its ${attribute.kind === 'terms' ? 'terms' : titleOf(attribute)}`;

export function GoesWith({ attributes, ...browsing }: ItemProps & { attributes: AttributeSummary[] }) {
  const { item, language } = browsing.caption;
  const { file, medium } = item;
  const [choices, setChoices] = useKept<Partial<Record<Medium, { from?: string; to?: string }>>>(
    'goes with',
    {},
  );
  const named = (among: AttributeSummary[], name?: string) => among.find((other) => other.name === name);
  const own = [
    ...ownAttributes[medium].flatMap((name) => named(attributes, name) ?? []),
    ...ofKind(attributes, 'terms'),
    ...ofKind(attributes, 'language'),
  ];
  const from = named(own, choices[medium]?.from) ?? own.at(0);
  if (!from) return null;
  // Only for a clip do one attribute's terms differ from its suggestions, so only a clip starts with terms.
  const usual = medium === 'clip' ? named(attributes, language || 'terms') : undefined;
  const to = named(attributes, choices[medium]?.to) ?? usual ?? from;

  const menu = (end: 'from' | 'to', label: string, among: AttributeSummary[], title: typeof titleOf) => (
    <Menu
      label={label}
      value={{ from, to }[end].name}
      options={among.map((attribute) => [attribute.name, title(attribute)])}
      onChange={(name) => setChoices({ ...choices, [medium]: { from: from.name, to: to.name, [end]: name } })}
    />
  );

  return (
    <Section title="Goes With">
      <div class="across-row">
        {menu('from', 'Start from', own, ownTitle)}
        <Icon name="arrow-right" />
        {menu('to', 'Look among', attributes, titleOf)}
      </div>
      <Counterparts
        {...{ ...browsing, to }}
        from={{ attribute: from.name, file }}
        label={
          from === to && to.kind === 'sense'
            ? `Related ${titleOf(to).toLowerCase()}`
            : `${titleOf(to)} that go with it`
        }
        ifNone="Nothing goes with it yet."
      />
    </Section>
  );
}

/** On a term's page: what goes with it in each other attribute. */
export function TermCounterparts({
  found: { term, language, inText },
  attributes,
  ...browsing
}: TermPageContext & { found: TermCount; attributes: AttributeSummary[] }) {
  const attribute = inText ? 'text' : language || 'terms';
  const others = (['language', 'text', 'sense'] as const).flatMap((kind) => ofKind(attributes, kind));
  return (
    <>
      {others
        .filter(({ name }) => name !== attribute)
        .map((to) => (
          <Counterparts
            key={to.name}
            {...{ ...browsing, to }}
            from={{ attribute, term }}
            label={`${titleOf(to)} that go with it`}
          />
        ))}
    </>
  );
}
