import './confidence.css';
import { percentOf } from './keyword-input-rows';

export function Confidence({ share }: { share: number }) {
  return (
    <>
      <span class="meter" style={{ '--share': `${share * 100}%` }} />
      <span class="detail percent">{percentOf(share)}</span>
    </>
  );
}
