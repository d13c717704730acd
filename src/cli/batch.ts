import { createInterface } from 'node:readline';
import { Option } from 'commander';
import type { EditRequest, EditResult, NewCaptions } from '../protocol/editing';
import type { Engine } from '../protocol/engine';
import { counted } from '../protocol/wording';
import { tell, tellAboutXmp, tellProblems, tellRefusals } from './output';

export type BatchOptions = Pick<EditRequest, 'dryRun' | 'newCaptions'> & { json?: boolean };

const NEW_CAPTIONS: Record<NewCaptions, string> = {
  txt: 'photo.txt, for most trainers',
  caption: 'photo.caption',
  tags: 'photo.tags',
  xmp: 'photo.xmp, for Lightroom',
  'full-xmp': 'photo.jpg.xmp, for digiKam, darktable and Immich',
  jsonl: 'metadata.jsonl, for Hugging Face',
  csv: 'metadata.csv',
};
const DEFAULT_PLACE = 'txt, or xmp for RAW and HEIC';

export const dryRunOption = new Option('--dry-run', 'show what would change, and write nothing');
export const newCaptionsOption = new Option(
  '--new-captions <kind>',
  `where to save a first caption (default: ask, or else ${DEFAULT_PLACE})`,
).choices(Object.keys(NEW_CAPTIONS));

const hasTerminal = () => process.stdin.isTTY && process.stderr.isTTY;

export async function runBatch(
  engine: Engine,
  request: Pick<EditRequest, 'edits' | 'suggested' | 'reviewed' | 'title'>,
  { dryRun, newCaptions }: BatchOptions,
): Promise<EditResult> {
  const mayAsk = !newCaptions && !dryRun && hasTerminal();
  const adds = request.edits.some(({ add, set }) => add?.length || set);
  const asks = mayAsk && adds && (await engine.edit({ ...request, dryRun: true })).unguided > 0;
  const result = await engine.edit({
    ...request,
    dryRun,
    newCaptions: asks ? await askWhere() : newCaptions,
  });
  if (result.unguided > 0 && !newCaptions && !asks) {
    tell(
      `note: With no caption to follow, new ones are ${DEFAULT_PLACE}. --new-captions chooses another kind.`,
    );
  }
  return result;
}

/** The messages that follow a batch's output. */
export function sumUp({ changed, refused, xmp }: EditResult, { dryRun, json }: BatchOptions): void {
  (dryRun ? tellProblems : tellRefusals)(refused);
  if (xmp) tellAboutXmp();
  if (json || changed.length === 0) return;
  const items = counted(changed.length, 'item');
  tell(
    dryRun
      ? `${items} would change. Nothing was written.`
      : `Changed ${items}. "captionwalk undo" takes that back.`,
  );
}

/** No, where nobody can be asked, and after Ctrl+C or Ctrl+D. */
export async function confirm(question: string): Promise<boolean> {
  if (!hasTerminal()) return false;
  const lines = createInterface({
    input: process.stdin,
    output: process.stderr,
    prompt: `${question} [Y/n] `,
  });
  try {
    lines.prompt();
    for await (const line of lines) return /^(?:y|yes|)$/i.test(line.trim());
  } finally {
    lines.close();
  }
  tell('');
  return false;
}

async function askWhere(): Promise<NewCaptions | undefined> {
  const kinds = Object.keys(NEW_CAPTIONS) as NewCaptions[];
  tell('There is no caption here to follow. Where should new ones go?');
  for (const kind of kinds) tell(`  ${kind.padEnd(10)}${NEW_CAPTIONS[kind]}`);
  const lines = createInterface({
    input: process.stdin,
    output: process.stderr,
    prompt: `Kind (${DEFAULT_PLACE}): `,
  });
  try {
    lines.prompt();
    for await (const line of lines) {
      const answer = line.trim().toLowerCase();
      const kind = kinds.find((each) => each === answer);
      if (kind || answer === '') return kind;
      lines.prompt();
    }
  } finally {
    lines.close();
  }
  // Ctrl+C or Ctrl+D left the cursor on the prompt's line.
  tell('');
  throw new Error('Nothing was written.');
}
