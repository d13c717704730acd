import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Lesson } from '../../../protocol/guidance';
import { counted } from '../../../protocol/wording';
import { IconButton } from '../../kit/buttons';
import { KeywordInput } from '../../kit/keyword-input';
import { alikes, capital, noun } from '../../kit/media';
import { stepKeys, TickFooter } from '../term/tick-footer';
import { TickGrid } from '../term/tick-grid';
import type { ViewProps } from '../view-props';
import type { useLessons } from './use-lessons';

interface NamingProps {
  view: ViewProps;
  lesson: Lesson;
  round: ReturnType<typeof useLessons>;
}

/** A group of look-alikes, to prune and give keywords in one go. */
export function Naming({ view: { folder, go }, lesson: { file, group }, round }: NamingProps) {
  const [pruned, setPruned] = useState<string[]>([]);
  const [keywords, setKeywords] = useState<string[]>([]);
  const ticked = group.filter((member) => !pruned.includes(member));
  const writing = useRef(false);
  const bar = useRef<HTMLDivElement>(null);
  useLayoutEffect(
    () => void bar.current?.querySelector('input')?.toggleAttribute('data-autofocus', true),
    [],
  );

  async function write(): Promise<void> {
    if (writing.current) return;
    writing.current = true;
    await round.name(ticked, keywords);
    writing.current = false;
  }

  const isReady = keywords.length > 0 && ticked.length > 0;
  const steps = {
    confirm: { label: `Add to ${counted(ticked.length, capital(noun()))}`, act: isReady ? write : undefined },
    skip: { label: 'Skip', act: round.skip },
    open: { label: 'Caption the First', act: () => go({ view: 'caption', file }) },
  };

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the keys come from the box, the grid and the buttons.
    <div class="naming" onKeyDown={stepKeys(steps)}>
      <div ref={bar} class="toolbar">
        <KeywordInput
          folder={folder}
          file={file}
          keywords={keywords}
          label="Keywords for this group"
          onSubmit={(typed) => setKeywords((earlier) => [...new Set([...earlier, ...typed])])}
        />
        {keywords.length > 0 && (
          <ul aria-label="Keywords to add">
            {keywords.map((keyword) => (
              <li key={keyword} class="chip">
                <bdi class="term">{keyword}</bdi>
                <IconButton
                  icon="close"
                  label={`Remove ${keyword}`}
                  onClick={() => setKeywords(keywords.filter((other) => other !== keyword))}
                />
              </li>
            ))}
          </ul>
        )}
      </div>
      <div class="pictures">
        <TickGrid
          folder={folder}
          label={capital(alikes())}
          cells={group.map((member) => ({ file: member }))}
          ticked={ticked}
          onTick={(files) => setPruned(group.filter((member) => !files.includes(member)))}
          icon="check"
        />
      </div>
      <TickFooter steps={Object.values(steps)} keys="Space unticks · Enter in the empty box adds" />
    </div>
  );
}
