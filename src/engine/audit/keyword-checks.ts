/** Checks the keywords of many captions, and keeps the findings so that the next audit checks only what has changed. */
import { crc32 } from 'node:zlib';
import type { Entry } from '../../captions/entry';
import { memoised } from '../../captions/grouping';
import type { Collection } from '../../collection/collection';
import { DRIFT } from '../../collection/snapshot';
import type { AuditProgress, Finding, FindingKind } from '../../protocol/audit';
import type { Blob } from '../../store/blobs';
import { lookAlikeFiles } from '../../suggest/audit/outliers';
import { Screen, type ScreenFit } from '../../suggest/audit/screen';
import { countOf } from '../../suggest/item-graph';
import type { Ranking } from '../../suggest/ranking/ranking';
import type { CollectionInput } from '../analyst/rebuild';
import { presetOf } from '../presets';
import { auditCacheOf } from './audit-cache';
import { FEW_CAPTIONS, KeywordAudit } from './keywords';

export const KEYWORD_KINDS: FindingKind[] = ['missing', 'doubtful'];

/**
 * The ranker takes thirty times as long as the screen. It judges so many captions that the screen suspects, and so many
 * for terms' track records, and then only this share of all. So the time is bounded even where most are suspect.
 */
const RANKED_AT_FIRST = { suspects: 600, references: 600 };
const RANKED_SHARE = 1 / 50;

/** In milliseconds. What is saved is not checked again after an audit that was stopped. */
const TOLD_EVERY = 250;
const SAVED_EVERY = 15_000;

interface StoredChecks {
  files: string[];
  stamps: Uint32Array;
  /** For each file, a bit for each of the kinds that it has been checked for. */
  checked: Uint8Array;
  findings: Finding[];
  /** Each term's stamp, and its count when its captions were last checked. */
  terms: string[];
  termStamps: Uint32Array;
  counts: Int32Array;
  /** How many items have come, gone or changed since everything was checked afresh. */
  changes: number;
  screen?: ScreenFit;
}

const bitOf = (kind: FindingKind) => 1 << KEYWORD_KINDS.indexOf(kind);

/**
 * A caption is checked again if it or a look-alike has changed, or if the count of one of its terms has drifted.
 * All are, once the collection has.
 */
export class KeywordChecks {
  private readonly blob: Blob<StoredChecks>;
  private readonly stamps = new Map<string, number>();
  private readonly checks = new Map<string, { checked: number; findings: Finding[] }>();
  /** Of the terms that have not drifted. */
  private readonly counts = new Map<string, number>();
  private readonly meantTerms: Set<string>;
  private changes = 0;
  private screen?: ScreenFit;

  constructor(
    input: CollectionInput,
    private readonly collection: Collection,
  ) {
    this.blob = auditCacheOf(input, 'keywords', [
      presetOf(input.options).rankerSettings,
      input.meanings?.cacheKey,
    ]);
    this.meantTerms = new Set(input.meanings?.terms.keys);
    const meant = new Set(input.meanings?.items.keys);
    for (const entry of collection.entries.values()) {
      const { file, content = '', keywords, sentences, paths, languages, unreviewed, origins } = entry;
      const caption = [keywords, sentences, paths, languages, unreviewed, origins.map(({ path }) => path)];
      const item = [content, collection.isPlaced(file), meant.has(content)];
      this.stamps.set(file, crc32(JSON.stringify([item, caption, entry.text, entry.people, entry.shownIn])));
    }
    const stored = this.blob.get();
    if (stored) this.restore(stored);
  }

  /** Gives the findings that still hold, and then the others as they are found. */
  *run(ranking: Ranking, entries: Entry[], kinds: FindingKind[]): Generator<AuditProgress> {
    const { collection, checks } = this;
    const kindsDue = ({ file }: Entry) =>
      kinds.filter((kind) => !((checks.get(file)?.checked ?? 0) & bitOf(kind)));
    const due = entries.filter((entry) => kindsDue(entry).length > 0);
    const total = due.length;
    const known = entries.flatMap(({ file }) => checks.get(file)?.findings ?? []);
    yield {
      findings: known.filter((finding) => kinds.some((kind) => kind === finding.kind)),
      checked: { done: 0, total },
    };
    if (total === 0) return;

    const screen =
      collection.graph.holders('terms') > FEW_CAPTIONS ? new Screen(ranking, this.screen) : undefined;
    this.screen = screen?.fit;
    const audit = new KeywordAudit(collection, ranking, screen);
    const left = screen ? { ...RANKED_AT_FIRST } : { suspects: Infinity, references: Infinity };
    const chancesAt = memoised((entry: Entry) => {
      left.references--;
      return audit.chances(entry);
    });
    const recordOf = memoised((term: string) =>
      left.references > 0
        ? new Map(audit.referencesOf(term).map((entry) => [entry.file, chancesAt(entry).get(term) ?? 0]))
        : audit.roughRecordOf(term),
    );
    const mayRank = () => left.suspects >= 1 && left.suspects-- > 0;
    let [toldAt, savedAt] = [performance.now(), performance.now()];
    const untold: Finding[] = [];
    for (const [at, entry] of due.entries()) {
      const wanted = kindsDue(entry);
      left.suspects += RANKED_SHARE;
      const { missing, suspects } = audit.examine(entry, wanted, mayRank);
      const doubts = suspects.flatMap((suspect) =>
        audit.doubtful(entry, suspect, suspect.sighting ? undefined : recordOf(suspect.term)),
      );
      const { checked = 0, findings = [] } = checks.get(entry.file) ?? {};
      checks.set(entry.file, {
        checked: wanted.reduce((bits, kind) => bits | bitOf(kind), checked),
        findings: [...findings, ...missing, ...doubts],
      });
      untold.push(...missing, ...doubts);
      const [now, isLast] = [performance.now(), at === total - 1];
      if (isLast || now - savedAt > SAVED_EVERY) {
        this.save();
        savedAt = now;
      }
      if (isLast || now - toldAt > TOLD_EVERY) {
        yield { findings: untold.splice(0), checked: { done: at + 1, total } };
        toldAt = now;
      }
    }
  }

  private save(): void {
    const { graph, vocabulary } = this.collection;
    const files = [...this.stamps.keys()];
    const terms = vocabulary.all();
    this.blob.put({
      files,
      stamps: Uint32Array.from(this.stamps.values()),
      checked: Uint8Array.from(files, (file) => this.checks.get(file)?.checked ?? 0),
      findings: [...this.checks.values()].flatMap(({ findings }) => findings),
      terms,
      termStamps: Uint32Array.from(terms, (term) => this.stampOf(term)),
      counts: Int32Array.from(terms, (term) => this.counts.get(term) ?? countOf(graph, term)),
      changes: this.changes,
      screen: this.screen,
    });
  }

  /** A term that gains a meaning is judged otherwise, and one that is respelled is quoted otherwise. */
  private stampOf(term: string): number {
    return crc32(this.collection.vocabulary.spelling(term), Number(this.meantTerms.has(term)));
  }

  private restore(stored: StoredChecks): void {
    const { files, stamps, checked, findings, counts, termStamps } = stored;
    const { graph } = this.collection;
    const same = new Set(files.filter((file, at) => this.stamps.get(file) === stamps[at]));
    const changed = new Set([...files, ...this.stamps.keys()].filter((file) => !same.has(file)));
    const captions = graph.holders('terms');
    const changes = stored.changes + changed.size;
    if (changes > DRIFT * captions || (changed.size > 0 && captions <= FEW_CAPTIONS)) return;
    [this.changes, this.screen] = [changes, stored.screen];

    stored.terms.forEach((term, at) => {
      const drift = Math.abs(countOf(graph, term) - counts[at]);
      if (drift <= DRIFT * counts[at] && this.stampOf(term) === termStamps[at])
        this.counts.set(term, counts[at]);
    });
    const touched = this.touchedBy(changed, findings);
    files.forEach((file, at) => {
      if (!touched.has(file)) this.checks.set(file, { checked: checked[at], findings: [] });
    });
    for (const finding of findings) this.checks.get(finding.file ?? '')?.findings.push(finding);
  }

  private touchedBy(changed: Set<string>, findings: Finding[]): Set<string> {
    const { graph, vocabulary } = this.collection;
    const touched = new Set(changed);
    for (const file of changed) {
      const item = graph.objectNode(file);
      if (item === undefined) continue;
      for (const other of lookAlikeFiles(graph, item)) touched.add(other);
    }
    for (const token of graph.tokens('terms'))
      if (!this.counts.has(graph.label(token)))
        for (const item of graph.objectsOf(token)) touched.add(graph.label(item));
    for (const { kind, file = '', term = '', evidence } of findings) {
      const hasDrifted = kind === 'missing' && !this.counts.has(vocabulary.termOf(term));
      if (hasDrifted || evidence.some((other) => changed.has(other))) touched.add(file);
    }
    return touched;
  }
}
