import { ThumbnailGrid } from './grid/thumbnail-grid';
import type { PageFolder } from './host';
import { headingNoun, noun } from './media';
import { Failure, Hint } from './section';
import { useAnswer } from './use-answer';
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

const evidenceCount = 4;

interface EvidenceProps {
  folder: PageFolder;
  file: string;
  term: string;
  language?: string;
  revision: number;
}

/** The captioned items that led to a suggestion. */
export function Evidence({ folder, file, term, language, revision }: EvidenceProps) {
  const { value, error } = useAnswer(
    () => folder.evidence(file, term, evidenceCount, language),
    [file, term, language],
    [revision],
  );
  if (!value) return <Failure message={error} />;
  if (value.length === 0) return <Hint>No one {noun()} stands out.</Hint>;
  return <ThumbnailGrid folder={folder} items={value} label={`${headingNoun()} behind ${term}`} />;
}
