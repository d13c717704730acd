import type { Evaluation } from '../../protocol/engine';
import { noun } from '../kit/media';
import { Plot, SERIES } from './plot';
import { share } from './share';

/** Accuracy against the number of captions, as a plot and as a table. */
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
