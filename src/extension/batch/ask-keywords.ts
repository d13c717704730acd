import * as vscode from 'vscode';
import { byCount, type Choice, type Target, typedChoices } from '../keywords/keyword-choices';
import { showFailure } from '../notify';
import { commaSeparated } from '../wording';

const COMMONEST = 50;

/** Any number of the vocabulary's terms. */
export async function tickTerms({ collection, path }: Target, title: string): Promise<string[] | undefined> {
  const rows = collection.engine.terms({ within: path }).then((terms) => terms.map(byCount(collection)));
  const options = { title, placeHolder: 'Tick one or more', ignoreFocusOut: true };
  const ticked = await vscode.window.showQuickPick(rows, { ...options, canPickMany: true });
  return ticked?.length ? ticked.map(({ term }) => term) : undefined;
}

/** A term of the vocabulary, or keywords as they were typed, between commas. */
export function typeKeywords(
  target: Target,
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
  pick.onDidChangeValue(() => draw().catch(showFailure));
  pick.show();
  draw().catch(showFailure);
  return new Promise<string[] | undefined>((resolve) => {
    pick.onDidAccept(() => {
      const typed = pick.value.trim();
      const term = shownFor === typed ? pick.selectedItems.at(0)?.term : undefined;
      const keywords = term === undefined || term === typed ? commaSeparated(typed) : [term];
      if (keywords.length > 0) resolve(keywords);
    });
    pick.onDidHide(() => resolve(undefined));
  }).finally(() => pick.dispose());
}
