import { useLayoutEffect, useRef } from 'preact/hooks';
import { ArrowList } from '../../kit/arrow-list';
import type { PageFolder } from '../../kit/host';
import { noun } from '../../kit/media';
import { Failure, Hint } from '../../kit/section';
import { useAnswer } from '../../kit/use-answer';

const proposalCount = 5;

interface ProposalsProps {
  folder: PageFolder;
  file: string;
  /** The sentences that the picture has, which are not offered again. */
  written: string[];
  take(sentence: string): void;
  close(): void;
}

/** Sentences for the picture, each with its sources. The first gets the keyboard. */
export function Proposals({ folder, file, written, take, close }: ProposalsProps) {
  const { value: proposals, error } = useAnswer(() => folder.describe(file, proposalCount), [file]);
  const fresh = proposals?.filter(({ text }) => !written.includes(text));
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => list.current?.querySelector('button')?.focus(), [proposals]);

  return (
    <div
      ref={list}
      class="proposals"
      data-zone="proposals"
      onFocusOut={({ currentTarget, relatedTarget }) => {
        if (!(relatedTarget instanceof Node && currentTarget.contains(relatedTarget))) close();
      }}
    >
      <Failure message={error} />
      {fresh?.length === 0 && (
        <Hint>
          {proposals?.length
            ? 'The caption has every suggested sentence already.'
            : `This collection has no sentences to describe the ${noun()} with. Keywords are suggested below.`}
        </Hint>
      )}
      <ArrowList class="proposal-list" label="Suggested captions">
        {fresh?.map(({ text, sources }) => (
          <li key={text}>
            <button
              type="button"
              title={sources.map((source) => `${source.file}: ${source.text}`).join('\n')}
              onClick={() => take(text)}
            >
              <span dir="auto">{text}</span>
              <span class="quiet">From {[...new Set(sources.map((source) => source.file))].join(', ')}</span>
            </button>
          </li>
        ))}
      </ArrowList>
    </div>
  );
}
