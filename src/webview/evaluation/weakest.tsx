import type { Evaluation } from '../../protocol/engine';
import { counted } from '../../protocol/wording';
import { noun } from '../kit/media';

export function Weakest({ terms, onTerm }: { terms: Evaluation['weakest']; onTerm(term: string): void }) {
  if (terms.length === 0) return <p class="note">No term was missed.</p>;
  return (
    <>
      <p class="note">
        These were missed most often. Such a term may be used unevenly, have a synonym, or need more examples.
      </p>
      <table aria-label="Weakest terms">
        <thead>
          <tr>
            <th scope="col">Term</th>
            <th scope="col">Suggested for</th>
          </tr>
        </thead>
        <tbody>
          {terms.map(({ term, found, count }) => (
            <tr key={term}>
              <th scope="row">
                <button
                  type="button"
                  class="link"
                  dir="auto"
                  title="Show in the panel"
                  onClick={() => onTerm(term)}
                >
                  {term}
                </button>
              </th>
              <td>
                {found} of {counted(count, noun())}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}
