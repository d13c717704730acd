import type { AttributeSummary, Value } from '../../protocol/across';
import { counted } from '../../protocol/wording';
import { ArrowList } from '../kit/arrow-list';
import { singleClick } from '../kit/buttons';
import { ThumbnailGrid } from '../kit/grid/thumbnail-grid';
import { languageName } from '../kit/languages';
import { noun } from '../kit/media';
import { Hint } from '../kit/section';
import { usePacedAnswer } from '../kit/use-paced-answer';
import { TermRows } from './term-rows';
import type { ItemProps } from './use-caption';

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

/** What an attribute's values are called. */
export const titleOf = ({ name, kind }: AttributeSummary) =>
  kind === 'language' ? `${languageName(name)} terms` : (titles.get(name) ?? name);

/** A term's page shows also while no item is open. */
export type Browsing = Omit<ItemProps, 'caption'> & Partial<Pick<ItemProps, 'caption'>>;

interface CounterpartsProps extends Browsing {
  from: Value;
  to: AttributeSummary;
  label: string;
  /** Said if nothing goes with the value. Without it, nothing is shown then. */
  ifNone?: string;
}

/** What goes with a value in another attribute: items to open or play, terms to go on to, or other words. */
export function Counterparts(props: CounterpartsProps) {
  const { folder, caption, revision, browse, from, to, label, ifNone } = props;
  const subject = [JSON.stringify(from), to.name, caption?.within].join('\n');
  const top = to.kind === 'sense' && to.name !== 'topic' ? thumbnailCount : nameCount;
  const { value, error } = usePacedAnswer(
    async () => ({ subject, found: await folder.goesWith(from, to.name, { top, within: caption?.within }) }),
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
