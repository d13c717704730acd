import './confidence.css';
import { percent } from '../../protocol/wording';

export function Confidence({ share }: { share: number }) {
  return (
    <>
      <span class="meter" style={{ '--share': `${share * 100}%` }} />
      <span class="detail percent">{percent(share)}</span>
    </>
  );
}
