import type { AttributeSummary } from '../../protocol/across';
import type { TermCount } from '../../protocol/engine';
import type { Medium } from '../../protocol/media';
import { ofKind } from '../kit/attributes';
import { Icon, Menu } from '../kit/buttons';
import { useKept } from '../kit/host';
import { Section } from '../kit/section';
import { type Browsing, Counterparts, titleOf } from './counterparts';
import type { ItemProps } from './use-caption';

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

/** From any attribute of the current item to any attribute of the collection. */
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
  // A clip's suggestions rest on all of its senses, so the terms of one are news. Those of other media are not.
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
}: Browsing & { found: TermCount; attributes: AttributeSummary[] }) {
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
