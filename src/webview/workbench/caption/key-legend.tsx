import { control } from './keys';

export type Zone =
  'typing' | 'editing' | 'sentences' | 'proposals' | 'keywords' | 'suggestions' | 'picture' | 'player';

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
  suggestions: [...picking, ['A–Z', 'type']],
  picture: [...picking, ['+ − 0', 'zoom'], ['← ↑ ↓ →', 'pan']],
  player: [...picking, ['Space', 'play'], ['← →', 'seek']],
};

/** The keys for the item itself, which depend on what it is. */
function itemKeys(zone: Zone, plays: boolean): Legend {
  if (!plays) return zone === 'suggestions' ? [['+ − 0', 'zoom']] : [];
  const play: Legend = zone === 'player' ? [] : [['Alt+P', 'play']];
  return zone === 'suggestions' || zone === 'keywords' ? [...play, ['Alt+Shift+P', 'play its moment']] : play;
}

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

export function KeyLegend({ zone, plays }: { zone: Zone; plays: boolean }) {
  return (
    <section class="key-legend quiet" aria-label="Keys">
      {keysOf([...byZone[zone], ...itemKeys(zone, plays)])}
      {keysOf(anywhere)}
    </section>
  );
}
