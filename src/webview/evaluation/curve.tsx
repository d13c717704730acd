/** The learning curve: accuracy against the number of captions. */

import type { Evaluation } from '../../protocol/engine';
import { counted } from '../../protocol/wording';
import { noun } from '../kit/media';

export const share = (fraction: number) => `${Math.round(fraction * 100)}%`;

const SERIES = [
  { name: 'ours', label: 'Captionwalk' },
  { name: 'baseline', label: 'By frequency' },
] as const;

/** The plotting area, in the units of a 720 by 270 view box. */
const [LEFT, RIGHT, TOP, BOTTOM] = [48, 696, 34, 224];
const GRID = [0, 0.25, 0.5, 0.75, 1];

/** Takes two points or more. Captions are on a logarithmic scale. */
function Plot({ points }: { points: Evaluation['curve'] }) {
  const [first, last] = [points[0], points[points.length - 1]];
  const x = (captions: number) =>
    LEFT + ((RIGHT - LEFT) * Math.log(captions / first.captions)) / Math.log(last.captions / first.captions);
  const y = (accuracy: number) => BOTTOM - (BOTTOM - TOP) * accuracy;
  const summary = `Accuracy goes from ${share(first.ours)} with ${counted(first.captions, 'caption')} to ${share(last.ours)} with ${last.captions}. A table follows.`;

  return (
    <svg class="plot" viewBox="0 0 720 270" role="img" aria-label={summary}>
      {GRID.map((level) => (
        <g key={level}>
          <line class="grid" x1={LEFT} x2={RIGHT} y1={y(level)} y2={y(level)} />
          <text class="level" x={LEFT - 10} y={y(level)}>
            {share(level)}
          </text>
        </g>
      ))}
      {points.map(({ captions }) => (
        <text key={captions} class="centred" x={x(captions)} y={BOTTOM + 16}>
          {captions.toLocaleString('en')}
        </text>
      ))}
      <text class="centred" x={(LEFT + RIGHT) / 2} y={BOTTOM + 36}>
        Captions learned from (logarithmic scale)
      </text>
      {SERIES.map(({ name, label }, place) => (
        <g key={name} class={name}>
          <g transform={`translate(${LEFT + place * 130} 12)`}>
            <polyline points="0,0 24,0" />
            <text x={30}>{label}</text>
          </g>
          <polyline points={points.map((point) => `${x(point.captions)},${y(point[name])}`).join(' ')} />
          {points.map((point) => (
            <circle key={point.captions} cx={x(point.captions)} cy={y(point[name])} r={3.5}>
              <title>{`${label}: ${share(point[name])} with ${counted(point.captions, 'caption')}`}</title>
            </circle>
          ))}
        </g>
      ))}
    </svg>
  );
}

export function Curve({ points }: { points: Evaluation['curve'] }) {
  if (points.length < 2)
    return <p class="note">There are too few captions to plot. Caption some more {noun()}s.</p>;
  return (
    <>
      <p class="note">
        While the line still climbs at its right end, more captions will improve the suggestions.
      </p>
      <Plot points={points} />
      <details>
        <summary>Show as a table</summary>
        <table aria-label="Accuracy by number of captions">
          <thead>
            <tr>
              {['Captions', ...SERIES.map(({ label }) => label)].map((label) => (
                <th key={label} scope="col">
                  {label}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {points.map((point) => (
              <tr key={point.captions}>
                <th scope="row">{point.captions.toLocaleString('en')}</th>
                {SERIES.map(({ name }) => (
                  <td key={name}>{share(point[name])}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </details>
    </>
  );
}
