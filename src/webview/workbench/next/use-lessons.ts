import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Lesson } from '../../../protocol/guidance';
import type { EditOutcome } from '../../../protocol/page';
import { counted } from '../../../protocol/wording';
import { announce } from '../../kit/announcer';
import { noun } from '../../kit/media';
import { usePacedAnswer } from '../../kit/use-paced-answer';
import { Scenes } from '../scenes';
import type { ViewProps } from '../view-props';

const lessonsARound = 12;

const scenes = new Scenes<Lesson>();

/** A round of lessons. It follows the engine until the user starts on it, and then stays put until it is done. */
export function useLessons({ folder, directory, revision, place }: ViewProps) {
  const [round, setRound] = useState(0);
  const [held, hold] = useState<Lesson[]>();
  const [chosen, choose] = useState<string>();
  const followed = useRef(revision);
  if (!held) followed.current = revision;
  const { value, error } = usePacedAnswer(
    async () => ({ round, lessons: await folder.next(lessonsARound, directory) }),
    [folder, round],
    followed.current,
  );
  const lessons = held ?? (value?.round === round ? value.lessons : undefined);
  const current = lessons?.find(({ file }) => file === chosen) ?? lessons?.at(0);

  function chooseAgain(): void {
    hold(undefined);
    choose(undefined);
    setRound(round + 1);
  }

  function skip(): void {
    if (current) choose(lessons?.at(lessons.indexOf(current) + 1)?.file);
  }

  function finish(done: Lesson): void {
    const left = lessons?.filter(({ file }) => file !== done.file) ?? [];
    if (left.length > 0) hold(left);
    else chooseAgain();
  }

  async function name(files: string[], keywords: string[]): Promise<EditOutcome> {
    const outcome = await folder.write([{ files, add: keywords }]);
    if (!current) return outcome;
    scenes.keep(outcome.batch, { view: 'next' }, current);
    if (!outcome.taken) return outcome;
    announce(`Added ${keywords.join(', ')} to ${counted(files.length, noun())}`);
    skip();
    finish(current);
    return outcome;
  }

  useLayoutEffect(() => {
    const arrival = scenes.take(place);
    if (!arrival) return;
    const { scene: lesson, direction } = arrival;
    if (direction === 'redo') return finish(lesson);
    hold([lesson, ...(lessons ?? []).filter(({ file }) => !lesson.group.includes(file))]);
    choose(lesson.file);
  }, [place]);

  return {
    lessons,
    current,
    error,
    start: () => current && hold(lessons),
    choose,
    chooseAgain,
    skip,
    name,
  };
}
