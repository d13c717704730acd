import * as vscode from 'vscode';

/** The sentence as the user leaves it, which may be empty. Nothing after Escape. */
export async function editSentence(
  title: string,
  draft: string,
  prompt: string,
): Promise<string | undefined> {
  const sentence = await vscode.window.showInputBox({
    title,
    prompt,
    value: draft,
    // With the draft selected, the first key would wipe it.
    valueSelection: [draft.length, draft.length],
    ignoreFocusOut: true,
  });
  return sentence?.trim();
}
