import { control } from './keys';

export type Zone = 'typing' | 'editing' | 'sentences' | 'proposals' | 'keywords' | 'suggestions' | 'picture';

type Legend = [keys: string, meaning: string][];

const picking: Legend = [
  ['1–9', 'take'],
  ['Shift+1–9', 'dismiss'],
];

const byZone: Record<Zone, Legend> = {
  typing: [
    ['Enter', 'add as typed'],
    ['Tab', 'complete'],
    ['↓', 'suggestions'],
    ['↑', 'keywords'],
  ],
  editing: [
    ['Enter', 'change'],
    ['Tab', 'complete'],
    ['Esc', 'cancel'],
  ],
  sentences: [
    ['Tab', 'take the grey text'],
    ['→', 'take a word'],
    ['Esc', 'save and leave'],
  ],
  proposals: [
    ['↑ ↓', 'choose'],
    ['Enter', 'edit'],
    ['Esc', 'close'],
  ],
  keywords: [
    ['Shift+← →', 'move'],
    ['Enter', 'edit'],
    ['Delete', 'remove'],
    ['↓', 'type'],
  ],
  suggestions: [...picking, ['A–Z', 'type'], ['+ − 0', 'zoom']],
  picture: [...picking, ['+ − 0', 'zoom'], ['← ↑ ↓ →', 'pan']],
};

const anywhere: Legend = [
  ['PgUp PgDn', 'step'],
  ['Shift+PgDn', 'next uncaptioned'],
  [`${control}+Enter`, 'reviewed, next'],
  [`${control}+D`, 'copy previous'],
  [`${control}+G`, 'suggest caption'],
];

const keysOf = (legend: Legend) => (
  <p>
    {legend.map(([keys, meaning]) => (
      <span key={keys}>
        <kbd>{keys}</kbd> {meaning}
      </span>
    ))}
  </p>
);

export function KeyLegend({ zone }: { zone: Zone }) {
  return (
    <section class="key-legend quiet" aria-label="Keys">
      {keysOf(byZone[zone])}
      {keysOf(anywhere)}
    </section>
  );
}
