import { type Caption, wordsOf } from '../captions/caption';
import { mergeCaptions, shownCaptions } from '../captions/entry';
import type { EditResult } from '../protocol/editing';
import type { Problem } from '../protocol/engine';
import type { FileEdit, ItemPlan } from './plan';

/** Each item's result. `captions` has what each step makes, which counts unless its file is refused. */
export function report(items: ItemPlan[], captions: Map<FileEdit, Caption>, refusals: Problem[]) {
  const changed: EditResult['changed'] = [];
  const failed = new Set(refusals.map(({ file, path }) => `${file}\0${path}`));
  let unguided = 0;
  let xmp = false;
  for (const item of items) {
    const before = item.origins.map(({ caption }) => caption).concat(shownCaptions(item.shownIn));
    const after = [...before];
    const paths: string[] = [];
    for (const step of item.steps) {
      const caption = captions.get(step);
      if (!caption || (failed.size > 0 && failed.has(`${step.file}\0${step.path}`))) continue;
      after[item.origins.indexOf(step.origin)] = caption;
      if (!paths.includes(step.path)) paths.push(step.path);
      xmp ||= step.kind === 'xmp';
    }
    if (paths.length === 0) continue;
    changed.push({
      file: item.file,
      paths,
      ...wordsOf(mergeCaptions(after)),
      before: wordsOf(mergeCaptions(before)),
    });
    if (item.unguided) unguided++;
  }

  const edited = new Map(refusals.length > 0 ? changed.map(({ file, paths }) => [file, paths]) : []);
  const refused = refusals.map((refusal) => {
    const others = edited.get(refusal.file)?.join(' and ');
    return others ? { ...refusal, message: `${refusal.message} The edit reaches only ${others}.` } : refusal;
  });
  return { changed, refused, unguided, xmp };
}
