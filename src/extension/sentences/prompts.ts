/** The prompts for choosing and editing a sentence, and the picture that is shown beside them. */

import { posix } from 'node:path';
import * as vscode from 'vscode';
import type { Proposal } from '../../protocol/sentences';
import { listed, messageOf, quoted } from '../../protocol/wording';
import type { EngineClient } from '../engine-clients';
import { withoutIcons, withoutLinks } from '../markup';

const SIDE_PIXELS = 1024;
const POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";
/** The input drops over the top of the window, so the picture keeps to the bottom. */
const STYLE = `
  body { display: grid; place-content: end center; justify-items: center; height: 100vh; }
  img { max-width: 100%; max-height: 62vh; background: white; }
  p { overflow-wrap: anywhere; }`;

const asText = (text: string) => text.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);

/** The picture being described. The editor's own preview would take the keyboard, and shows no RAW or HEIC. */
export class PicturePane implements vscode.Disposable {
  private readonly tab = vscode.window.createWebviewPanel(
    'captionwalk.picture',
    'Picture',
    { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true },
    { localResourceRoots: [] },
  );
  private closed = false;

  constructor(private readonly collection: EngineClient) {
    this.tab.onDidDispose(() => {
      this.closed = true;
    });
  }

  /** `file` is absent for a picture that is no item. */
  async show(name: string, file: string | undefined): Promise<void> {
    const picture = await this.pictureOf(name, file);
    if (this.closed) return;
    this.tab.title = posix.basename(name);
    this.tab.webview.html = `<!DOCTYPE html>
<html lang="en">
  <head><meta http-equiv="Content-Security-Policy" content="${POLICY}"><style>${STYLE}</style></head>
  <body>${picture}<p>${asText(name)}</p></body>
</html>`;
  }

  dispose(): void {
    this.tab.dispose();
  }

  private async pictureOf(name: string, file: string | undefined): Promise<string> {
    if (file === undefined) return '<p>This picture is remote, missing or excluded, so it is not shown.</p>';
    return this.collection.engine.thumbnail(file, SIDE_PIXELS).then(
      (url) => `<img src="${url}" alt="${asText(name)}">`,
      (error) => `<p>${asText(messageOf(error))}</p>`,
    );
  }
}

export const CANDIDATES = 5;

interface ProposalPrompt {
  collection: EngineClient;
  title: string;
  propose(): Promise<Proposal[]>;
  /** Whether other pictures follow, so that this one can be passed over. */
  skippable?: boolean;
}

/** `none`: there is no candidate. */
type Chosen = { draft: string } | 'none' | 'skip' | 'stop';

interface ProposalRow extends vscode.QuickPickItem {
  text?: string;
}

const OWN: ProposalRow = { label: '$(edit) Write My Own', alwaysShow: true };
const SKIP: ProposalRow = { label: '$(debug-step-over) Skip This Picture', alwaysShow: true };

function rowOf({ text, sources }: Proposal): ProposalRow {
  const names = listed([...new Set(sources.map(({ file }) => posix.basename(file)))]);
  const originals = sources.filter((source) => source.text !== text).map((source) => quoted(source.text));
  const detail = `From ${names}${originals.length > 0 ? ':' : ''} ${originals.join(' ')}`.trim();
  return { text, label: withoutIcons(text), detail: names && withoutIcons(detail) };
}

/** Lists the candidates. While indexing goes on they are the best so far, and writing need not wait. */
export function chooseProposal({ collection, title, propose, skippable }: ProposalPrompt): Promise<Chosen> {
  const pick = vscode.window.createQuickPick<ProposalRow>();
  const others = skippable ? [OWN, SKIP] : [OWN];
  const placeholder = 'Looking at the pictures…';
  Object.assign(pick, { title, placeholder, items: others, busy: true, ignoreFocusOut: true });
  let open = true;

  async function offer(): Promise<number> {
    const proposals = open ? await propose() : [];
    if (open && proposals.length > 0) {
      pick.items = [...proposals.map(rowOf), ...others];
      pick.placeholder = 'Choose a sentence to edit';
    }
    return proposals.length;
  }

  async function fill(): Promise<number> {
    if (collection.status?.phase !== 'ready') await offer();
    await collection.engine.settled({ meanings: false });
    return offer();
  }

  return new Promise<Chosen>((resolve, reject) => {
    pick.onDidHide(() => resolve('stop'));
    pick.onDidAccept(() => {
      const row = pick.selectedItems.at(0);
      resolve(row === SKIP ? 'skip' : { draft: row?.text ?? pick.value });
    });
    pick.show();
    fill().then(
      (count) => {
        if (count === 0) resolve(pick.value ? { draft: pick.value } : 'none');
        else if (open) pick.busy = false;
      },
      (error) => (pick.value ? resolve({ draft: pick.value }) : reject(error)),
    );
  }).finally(() => {
    open = false;
    pick.dispose();
  });
}

interface SentencePrompt {
  title: string;
  draft: string;
  prompt: string;
  /** Resolves to the reason if the sentence was not written. */
  write(sentence: string): Promise<string | undefined>;
}

/** Lets the user edit a sentence, which comes back in its box until it is written or emptied. False after Escape. */
export async function editSentence({ title, draft, prompt, write }: SentencePrompt): Promise<boolean> {
  const typed = await vscode.window.showInputBox({
    title,
    prompt: withoutLinks(prompt),
    value: draft,
    // With the draft selected, the first key would wipe it.
    valueSelection: [draft.length, draft.length],
    ignoreFocusOut: true,
  });
  if (typed === undefined) return false;
  const reason = typed.trim() ? await write(typed.trim()).catch(messageOf) : undefined;
  if (reason === undefined) return true;
  const advice = 'Put that right or change the sentence, and try again.';
  return editSentence({
    title,
    draft: typed,
    prompt: `Not saved. ${reason.replace(/\.?$/, '.')} ${advice}`,
    write,
  });
}
