import * as vscode from 'vscode';
import { splitKeywords } from '../../protocol/wording';
import { byCount, type Choice, type KeywordTarget, typedChoices } from '../keywords/keyword-choices';
import { TickList } from '../keywords/tick-list';
import { showFailure } from '../notify';

const COMMONEST = 50;
/** The editor sends every row to the window in one go. */
const MOST_ROWS = 500;

/** Any number of the collection's keywords. A large one is listed in part, and typing finds the rest. */
export function tickTerms({ collection, path }: KeywordTarget, title: string): Promise<string[] | undefined> {
  const pick = vscode.window.createQuickPick<Choice>();
  const ticks = new TickList(pick, undefined, () => {});
  const termsFor = (query?: string) =>
    collection.engine.terms({ query, top: MOST_ROWS, within: path, keywordsOnly: true });
  const commonest = termsFor();

  async function draw(): Promise<void> {
    const typed = pick.value.trim();
    const listed = await commonest;
    const isPartial = listed.length === MOST_ROWS;
    const terms = typed && isPartial ? await termsFor(typed) : listed;
    await ticks.show(terms.map(byCount(collection)), () => typed === pick.value.trim());
    pick.placeholder =
      listed.length === 0
        ? 'These captions have no keywords. Replace Text changes the words of sentences'
        : `Tick one or more${isPartial ? ', or type to find rarer ones' : ''}`;
  }

  Object.assign(pick, { title, ignoreFocusOut: true });
  return answerTo(pick, draw, () => ticks.ticked);
}

/** Shows a pick, drawn anew at each key, until it is accepted with some keywords or closed. */
function answerTo(pick: vscode.QuickPick<Choice>, draw: () => Promise<void>, chosen: () => string[]) {
  pick.onDidChangeValue(() => draw().catch(showFailure));
  pick.show();
  draw().catch(showFailure);
  return new Promise<string[] | undefined>((resolve) => {
    pick.onDidAccept(() => {
      const keywords = chosen();
      if (keywords.length > 0) resolve(keywords);
    });
    pick.onDidHide(() => resolve(undefined));
  }).finally(() => pick.dispose());
}

/** A term of the vocabulary, or keywords as they were typed, between commas. */
export function typeKeywords(
  target: KeywordTarget,
  title: string,
  placeholder = 'Choose a keyword, or type several with commas',
): Promise<string[] | undefined> {
  const pick = vscode.window.createQuickPick<Choice>();
  /** The text that the rows on show were found for, which may be a key behind the box. */
  let shownFor: string | undefined;

  async function draw(): Promise<void> {
    const typed = pick.value.trim();
    const { collection, path } = target;
    const rows = typed
      ? await typedChoices(target, typed)
      : (await collection.engine.terms({ top: COMMONEST, within: path })).map(byCount(collection));
    if (typed !== pick.value.trim()) return;
    shownFor = typed;
    pick.items = rows;
  }

  Object.assign(pick, { title, placeholder, ignoreFocusOut: true });
  return answerTo(pick, draw, () => {
    const typed = pick.value.trim();
    const term = shownFor === typed ? pick.selectedItems.at(0)?.term : undefined;
    return term === undefined || term === typed ? splitKeywords(typed) : [term];
  });
}
