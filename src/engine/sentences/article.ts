/** A bundle of its own, since the model of English is large. */
export {
  altTextTask,
  isEnglishPage,
  knownOf,
  letteringOf,
  repeatsNearby,
  soundAltText,
  withSitter,
} from '../../compose/article/alt';
export { annotate, keywordsOf } from '../../compose/article/annotation';
export { captionFromText, withLabel } from '../../compose/article/caption';
export { figureContextOf, proseOf } from '../../compose/article/figure-context';
export { subjectOf } from '../../compose/article/subject';
export { termsIn, termsOf } from '../../compose/article/text';

export const paperModels = () => import('../../compose/paper/index');
