import { useRef, useState } from 'preact/hooks';
import type { Lesson } from '../../../protocol/guidance';
import { counted } from '../../../protocol/wording';
import { announce } from '../../kit/announcer';
import { noun } from '../../kit/media';
import { usePacedAnswer } from '../../kit/use-paced-answer';
import type { ViewProps } from '../view-props';

const lessonsARound = 12;

/** A round of lessons. It follows the engine until the user starts on it, and then stays put until it is done. */
export function useLessons({ folder, directory, revision, actions }: ViewProps) {
  const [round, setRound] = useState(0);
  const [held, hold] = useState<Lesson[]>();
  const [chosen, choose] = useState<string>();
  const named = useRef<Lesson[]>([]).current;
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

  async function name(files: string[], keywords: string[]): Promise<void> {
    if (!current || !lessons || !(await folder.edit([{ files, add: keywords }]))) return;
    announce(`Added ${keywords.join(', ')} to ${counted(files.length, noun())}`);
    named.push(current);
    skip();
    if (lessons.length > 1) hold(lessons.filter((lesson) => lesson !== current));
    else chooseAgain();
  }

  async function takeBack(): Promise<void> {
    const last = named.pop();
    if (!last) return;
    await actions.undo();
    hold([last, ...(lessons ?? []).filter(({ file }) => !last.group.includes(file))]);
    choose(last.file);
  }

  return {
    lessons,
    current,
    error,
    start: () => current && hold(lessons),
    choose,
    chooseAgain,
    skip,
    name,
    takeBack: named.length > 0 ? takeBack : undefined,
  };
}
