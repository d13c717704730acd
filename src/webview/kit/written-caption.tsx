import type { Item } from '../../protocol/engine';

/** Whether a caption says more than its chips do: it has sentences, marks or lines. */
export const isMoreThanKeywords = ({ sentences, text }: Item) =>
  sentences.length > 0 || /\|\|\||;;;|\bBREAK\b/.test(text) || (/[\r\n]/.test(text) && text.includes(','));

/** A caption as it is written, which is what a trainer reads. */
export const WrittenCaption = ({ text }: { text: string }) => (
  <p class="written" dir="auto" title="The caption as it is written">
    {text}
  </p>
);
