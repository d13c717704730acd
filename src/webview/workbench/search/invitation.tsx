import { counted } from '../../../protocol/wording';
import { Button } from '../../kit/buttons';
import { aNoun, capital, noun } from '../../kit/media';
import type { SearchProps } from './use-search';

export function Invitation({ listing: { selection }, searcher }: SearchProps) {
  return (
    <div class="empty">
      <p>Find every {noun()} of one thing, and give them all a keyword.</p>
      <p class="quiet">
        Type a term above, or right-click {aNoun()} in the Explorer and choose Find Similar. In the gallery,
        select {noun()}s and press F.
      </p>
      {selection.length > 0 && (
        <Button
          label={`Find Similar to ${counted(selection.length, `Selected ${capital(noun())}`)}`}
          onClick={() => searcher.begin({ like: selection })}
        />
      )}
    </div>
  );
}
