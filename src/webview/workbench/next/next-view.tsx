/** The Next view: the groups of similar items that are most worth captioning, to be named a group at a time. */

import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { DraftPlace } from '../../../protocol/drafts';
import type { Lesson } from '../../../protocol/guidance';
import type { EditOutcome } from '../../../protocol/page';
import { counted, percent, quoted } from '../../../protocol/wording';
import { announce } from '../../kit/announcer';
import { ArrowList } from '../../kit/arrow-list';
import { Button, Failure, IconButton, NewMark } from '../../kit/controls';
import { focusOn } from '../../kit/gestures';
import { Thumbnail } from '../../kit/grid/thumbnail';
import { usePacedAnswer } from '../../kit/hooks';
import { knowsWords } from '../../kit/indexing';
import { useKeywordDraft } from '../../kit/input/drafts';
import { KeywordInput } from '../../kit/input/keyword-input';
import { capital, noun, similarNoun } from '../../kit/media';
import { ViewSnapshots } from '../reveal-undo';
import { stepKeys, TickFooter, TickGrid } from '../term/tick-grid';
import type { ViewProps } from '../views';
import './next-view.css';

const groupsPerRound = 12;

const snapshots = new ViewSnapshots<Lesson>();

/** A round of groups. It follows the engine until the user starts on it, and then stays put until it is done. */
function useGroups({ folder, directory, revision, status, place }: ViewProps) {
  const [round, setRound] = useState(0);
  const [held, hold] = useState<Lesson[]>();
  const [chosen, choose] = useState<string>();
  const followed = useRef(revision);
  // Names come with the pictures' meanings, which may be later than the user.
  if (!held || (knowsWords(status) && held.some(({ names }) => !names))) followed.current = revision;
  const { value, error } = usePacedAnswer(
    async () => ({ round, groups: await folder.next(groupsPerRound, directory) }),
    [folder, round],
    followed.current,
  );
  const latest = value?.round === round ? value.groups : undefined;
  const named = (lesson: Lesson) => ({
    ...lesson,
    names: lesson.names ?? latest?.find(({ file }) => file === lesson.file)?.names,
  });
  const groups = held?.map(named) ?? latest;
  const current = groups?.find(({ file }) => file === chosen) ?? groups?.at(0);

  function chooseAgain(): void {
    hold(undefined);
    choose(undefined);
    setRound(round + 1);
  }

  function skip(): void {
    if (current) choose(groups?.at(groups.indexOf(current) + 1)?.file);
  }

  function finish(done: Lesson): void {
    const left = groups?.filter(({ file }) => file !== done.file) ?? [];
    if (left.length > 0) hold(left);
    else chooseAgain();
  }

  async function name(files: string[], keywords: string[]): Promise<EditOutcome> {
    const outcome = await folder.write([{ files, add: keywords }]);
    if (!current) return outcome;
    snapshots.keep(outcome.batch, { view: 'next' }, current);
    if (!outcome.taken) return outcome;
    announce(`Added ${keywords.join(', ')} to ${counted(files.length, noun())}`);
    skip();
    finish(current);
    return outcome;
  }

  useLayoutEffect(() => {
    const arrival = snapshots.take(place);
    if (!arrival) return;
    const { snapshot: next, direction } = arrival;
    if (direction === 'redo') return finish(next);
    hold([next, ...(groups ?? []).filter(({ file }) => !next.group.includes(file))]);
    choose(next.file);
  }, [place]);

  return {
    groups,
    current,
    error,
    start: () => current && hold(groups),
    choose,
    chooseAgain,
    skip,
    name,
  };
}

interface NamingProps {
  view: ViewProps;
  next: Lesson;
  round: ReturnType<typeof useGroups>;
}

function Naming({ view: { folder, go }, next: { file, group, names = [] }, round }: NamingProps) {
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

  function tick(files: string[]): void {
    setPruned(group.filter((member) => !files.includes(member)));
    if (typing.draft)
      folder.drafts.assign(
        typing.draft,
        group.filter((member) => files.includes(member)),
      );
  }

  function toggle(term: string): void {
    if (typing.gathered.includes(term)) typing.remove(term);
    else typing.keep([term], term, typing.text);
    focusOn('[data-autofocus]');
  }

  // The ticks must stay as they are when the draft goes.
  useLayoutEffect(() => drafted && tick(ticked), [drafted?.id]);

  // The proposed name stands in the box for as long as nothing is typed there.
  const proposed = typing.draft ? undefined : names.at(0)?.term;
  const confirm = proposed ? () => typing.submit([proposed]) : typing.draft && typing.submitGathered;
  const steps = {
    confirm: {
      label: `Add ${proposed ? `${quoted(proposed)} ` : ''}to ${counted(ticked.length, capital(noun()))}`,
      act: ticked.length > 0 ? confirm : undefined,
    },
    skip: { label: 'Skip', act: round.skip },
    open: { label: 'Caption the First', act: () => go({ view: 'caption', file }) },
  };

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the keys come from the box, the grid and the buttons.
    <div class="naming" onKeyDown={stepKeys(steps)}>
      <div class="toolbar">
        <KeywordInput
          folder={folder}
          file={file}
          label="Keywords for this group"
          placeholder={proposed && `Enter adds ${quoted(proposed)}, or type your own`}
          place={place}
          gathers
          autofocus
        />
      </div>
      {names.length > 0 && (
        <ArrowList class="offered names" label="Proposed keywords">
          {names.map(({ term, confidence, newFrom }) => (
            <li key={term}>
              <button
                type="button"
                class="chip"
                aria-pressed={typing.gathered.includes(term)}
                onClick={() => toggle(term)}
              >
                <bdi class="term">{term}</bdi> <NewMark from={newFrom} />{' '}
                <span class="figure">{percent(confidence)}</span>
              </button>
            </li>
          ))}
        </ArrowList>
      )}
      <div class="pictures">
        <TickGrid
          folder={folder}
          label={capital(similarNoun())}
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

const pixels = 192;

export function NextView(view: ViewProps) {
  const { folder, status, actions } = view;
  const round = useGroups(view);
  const { groups, current } = round;
  const isFirst = status?.captioned === 0 && status.borrowed === 0 && !knowsWords(status);
  const isLooking = !status || ['scanning', 'indexing', 'linking', 'paused'].includes(status.phase);

  if (!groups || !current) {
    return (
      <div class="empty">
        <Failure message={round.error} />
        <p role="status">
          {!groups || isLooking
            ? `Looking for ${similarNoun()}…`
            : `No ${noun()} here is waiting for a caption.`}
        </p>
      </div>
    );
  }
  return (
    <div class="next-view" onPointerDownCapture={round.start} onKeyDownCapture={round.start}>
      <div class="toolbar">
        <p>
          {isFirst
            ? `No captions yet. Name a few groups of ${similarNoun()}, or learn from a folder that has captions.`
            : 'These groups teach the most. Untick what does not belong, and name the rest.'}
        </p>
        {isFirst && (
          <Button secondary label="Learn From Folder…" onClick={() => actions.run('learnFromFolder')} />
        )}
        <IconButton icon="refresh" label="Choose Again" onClick={round.chooseAgain} />
      </div>
      <ArrowList class="groups" label="Groups, best first">
        {groups.map(({ file, group, names }) => (
          <li key={file}>
            <button
              type="button"
              title={file}
              aria-label={`${file}, ${names?.length ? `perhaps ${names[0].term},` : 'a group of'} ${counted(group.length, noun())}`}
              aria-current={file === current.file}
              onClick={() => round.choose(file)}
            >
              <Thumbnail folder={folder} file={file} pixels={pixels} />
              <span class="legend">
                {names?.length ? <bdi class="term">{names[0].term}</bdi> : null} {group.length}
              </span>
            </button>
          </li>
        ))}
      </ArrowList>
      <Naming key={current.file} view={view} next={current} round={round} />
    </div>
  );
}
