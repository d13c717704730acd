import { openWritingModel, torchAnswers, trainingPhotos, type WriterTrial } from './greedy-answers';
import { meanOf } from './mean';
import { Stopwatch } from './stopwatch';

const SENTENCE = 'A sentence, from the file';
const BEAMS = 4;

/** One greedy sentence beside `transformers`, and the next tokens while a caption is typed. */
export async function writerSpeed({ data, count, threads }: WriterTrial): Promise<void> {
  const [warmUp, ...photos] = trainingPhotos(data, count + 1);
  const { tokenizer, next, sentence } = await openWritingModel(threads);
  const watch = new Stopwatch();
  const lengths = [(await watch.time(['Loading, and a sentence'], () => sentence(warmUp.path))).length];
  for (const { path, captions } of photos) {
    lengths.push((await watch.time([SENTENCE], () => sentence(path))).length);
    const typed = tokenizer.encode(` ${captions[0]}`);
    const beginnings = typed.map((_, at) => typed.slice(0, at + 1));
    await watch.each('One more typed token', beginnings, (answer) => next(path, [answer]));
    const beams = typed.slice(0, BEAMS).map((token) => [...typed, token]);
    await watch.time([`A step of ${BEAMS} answers`], () => next(path, beams));
  }
  watch.print(`The writing model with ${threads} threads, in milliseconds`);
  console.log(`At most ${Math.round(process.resourceUsage().maxRSS / 1000)} MB were resident.`);

  const [, ...peer] = torchAnswers(
    [warmUp, ...photos].map(({ path }, at) => ({ path, fewest: lengths[at], most: lengths[at] })),
    threads,
  );
  console.log(`A sentence has a mean of ${meanOf(lengths.slice(1), Number).toFixed(1)} tokens.`);
  for (const clock of ['wall', 'processor'] as const) {
    const [ours, theirs] = [watch.timingsOf(SENTENCE), peer].map((all) =>
      meanOf(all, (timing) => timing[clock]),
    );
    console.log(
      `Mean ${clock} time: ${ours.toFixed(0)} ms, and ${theirs.toFixed(0)} ms in transformers (${(theirs / ours).toFixed(1)}x).`,
    );
  }
}
