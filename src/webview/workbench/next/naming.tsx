import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { DraftPlace } from '../../../protocol/drafts';
import type { Lesson } from '../../../protocol/guidance';
import { counted } from '../../../protocol/wording';
import { useKeywordDraft } from '../../kit/input/keyword-draft';
import { KeywordInput } from '../../kit/input/keyword-input';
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
  const [pruned, setPruned] = useState<string[]>();
  // A draft remembers which of the group it was typed for.
  const drafted = folder.drafts
    .all()
    .find(
      ({ field, files }) =>
        field === 'keywords' && files.length > 1 && files.every((each) => group.includes(each)),
    );
  const ticked = pruned ? group.filter((member) => !pruned.includes(member)) : (drafted?.files ?? group);
  const place: DraftPlace = { field: 'keywords', files: ticked };
  const typing = useKeywordDraft(folder, {
    place,
    gathers: true,
    onSubmit: (keywords) => round.name(ticked, keywords),
  });
  const bar = useRef<HTMLDivElement>(null);
  useLayoutEffect(
    () => void bar.current?.querySelector('input')?.toggleAttribute('data-autofocus', true),
    [],
  );

  function tick(files: string[]): void {
    setPruned(group.filter((member) => !files.includes(member)));
    if (typing.draft)
      folder.drafts.assign(
        typing.draft,
        group.filter((member) => files.includes(member)),
      );
  }

  // The ticks must stay as they are when the draft goes.
  useLayoutEffect(() => drafted && tick(ticked), [drafted?.id]);

  const isReady = typing.draft !== undefined && ticked.length > 0;
  const steps = {
    confirm: {
      label: `Add to ${counted(ticked.length, capital(noun()))}`,
      act: isReady ? typing.submitGathered : undefined,
    },
    skip: { label: 'Skip', act: round.skip },
    open: { label: 'Caption the First', act: () => go({ view: 'caption', file }) },
  };

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the keys come from the box, the grid and the buttons.
    <div class="naming" onKeyDown={stepKeys(steps)}>
      <div ref={bar} class="toolbar">
        <KeywordInput folder={folder} file={file} label="Keywords for this group" place={place} gathers />
      </div>
      <div class="pictures">
        <TickGrid
          folder={folder}
          label={capital(alikes())}
          cells={group.map((member) => ({ file: member }))}
          ticked={ticked}
          onTick={tick}
          icon="check"
        />
      </div>
      <TickFooter steps={Object.values(steps)} keys="Space unticks · Enter in the empty box adds" />
    </div>
  );
}
