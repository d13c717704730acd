import { execFileSync } from 'node:child_process';
import { cpSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { describe, expect, it } from 'vitest';
import { findFfmpeg } from '../../src/features/ffmpeg/find';
import { clipFolder, PART_SECONDS, soundFolder } from '../editor/journeys/media.files';
import { sceneFiles } from '../fixtures/scenes';
import { termsIn, workspace } from '../fixtures/workspace';

const ffmpeg = findFfmpeg();

function holding(made, files = {}) {
  const space = workspace(files);
  cpSync(made, space.folder, { recursive: true });
  rmSync(dirname(made), { recursive: true });
  return space;
}

async function indexed(space, options = {}) {
  const engine = space.open(options);
  await engine.settled();
  return engine;
}

/** A sound or clip is named for its first and its second part. */
const partAt = ({ file, moment }) =>
  file.split(/[-.]/)[Math.floor((moment.start + moment.end) / 2 / PART_SECONDS)];
const filesIn = (list) => list.map(({ file }) => file);

describe('sounds', () => {
  it.each(['offline', 'paper'])('have moments, which tell when a term is heard (%s)', async (preset) => {
    const engine = await indexed(holding(soundFolder()), { preset });
    const regions = await engine.regions('hum-whistle-new.wav');
    expect(regions.at(-1).moment.end).toBeCloseTo(2 * PART_SECONDS);
    for (const { box, moment } of regions) {
      expect(box).toMatchObject({ top: 0, height: 1 });
      expect(box.left * 2 * PART_SECONDS).toBeCloseTo(moment.start);
      expect((box.left + box.width) * 2 * PART_SECONDS).toBeCloseTo(moment.end);
    }
    for (const file of ['hum-whistle-new.wav', 'beeps-hiss-new.wav']) {
      for (const term of file.split('-', 2)) {
        const region = await engine.regionFor(file, term);
        expect(partAt(region)).toBe(term);
        expect((await engine.typicalRegions(term, 4)).map(partAt)).toEqual(Array(4).fill(term));
        const { similar, terms } = await engine.aroundRegion(file, region.index, 3);
        expect(similar.map(partAt)).toEqual(Array(3).fill(term));
        expect(terms[0]).toBe(term);
      }
    }
    expect(await engine.regionFor('hum-whistle-new.wav', 'absent')).toBeUndefined();
  });

  it('go with their terms, and leave the regions of pictures beside them alone', async () => {
    const scenes = await sceneFiles();
    const alone = await indexed(workspace(scenes));
    const notes = { 'notes/plan.md': '---\ntags: [ball]\n---\nBring the ball and the tent.\n' };
    const engine = await indexed(holding(soundFolder(), { ...scenes, ...notes }));

    const sounds = await engine.goesWith({ attribute: 'terms', term: 'Whistle' }, 'sound', { top: 6 });
    expect(filesIn(sounds)).toEqual(Array(6).fill(expect.stringContaining('whistle')));
    expect(await engine.examples('hum', 3)).toEqual(Array(3).fill(expect.stringContaining('hum')));
    const from = { attribute: 'sound', file: 'hum-whistle-new.wav' };
    expect(['hum', 'whistle']).toContain(termsIn(await engine.goesWith(from, 'terms'))[0]);
    const alike = filesIn(await engine.goesWith(from, 'sound'));
    expect(alike[0]).toMatch(/hum|whistle/);
    expect(alike).not.toContain(from.file);

    const picture = 'ball-tent-new.png';
    expect(await engine.regionFor(picture, 'ball')).toEqual(await alone.regionFor(picture, 'ball'));
    const { similar } = await engine.aroundRegion(picture, 0, 50);
    expect(filesIn(similar).filter((file) => !file.endsWith('.png'))).toEqual([]);
    expect(await engine.regionFor(picture, 'hum')).toBeUndefined();
    expect(await engine.regions('notes/plan.md')).toEqual([]);
    expect(await engine.regionFor('notes/plan.md', 'ball')).toBeUndefined();
  });
});

describe.skipIf(!ffmpeg)('clips', () => {
  const convert = (...args) => execFileSync(ffmpeg, ['-v', 'error', ...args]);

  it('have moments, and a silent one has a likely sound', async () => {
    const space = holding(clipFolder());
    convert('-i', space.at('bars-cells-new.mp4'), '-an', '-c:v', 'copy', space.at('bars-cells-silent.mp4'));
    const engine = await indexed(space);
    for (const file of ['bars-cells-new.mp4', 'bars-cells-silent.mp4']) {
      const [first, second] = await Promise.all(
        ['bars', 'cells'].map((term) => engine.regionFor(file, term)),
      );
      expect(first.moment.start).toBeLessThan(PART_SECONDS);
      expect(second.moment.end).toBeGreaterThan(PART_SECONDS);
      expect(first.index).toBeLessThan(second.index);
      expect(first.box).toEqual({ left: 0, top: 0, width: 1, height: 1 });
    }

    const file = 'bars-cells-silent.mp4';
    const [likely] = await engine.goesWith({ attribute: 'looks', file }, 'sound');
    expect(likely.file).toMatch(/^(bars-cells|cells-bars)/);
    expect(await engine.goesWith({ attribute: 'sound', file }, 'terms')).toEqual([]);
    const [term] = termsIn(await engine.goesWith({ attribute: 'motion', file }, 'terms'));
    expect(['bars', 'cells']).toContain(term);
  });

  it('take photos as evidence for a moment', async () => {
    const space = workspace();
    const scenes = { bars: 'smptebars', counter: 'testsrc', fractal: 'mandelbrot' };
    for (const [term, source] of Object.entries(scenes)) {
      convert('-f', 'lavfi', '-i', `${source}=s=160x120:r=1`, '-frames:v', '3', space.at(`${term}-%d.png`));
      for (const i of [1, 2, 3]) space.write(`${term}-${i}.txt`, term);
    }
    const parts = ['testsrc', 'smptebars'].map((source, i) => `${source}=s=160x120:r=8:d=4[v${i}];`);
    convert('-filter_complex', `${parts.join('')}[v0][v1]concat,format=yuv420p`, space.at('clip.mp4'));
    const engine = await indexed(space);
    expect((await engine.regionFor('clip.mp4', 'counter')).moment.end).toBeLessThanOrEqual(4);
    const bars = await engine.regionFor('clip.mp4', 'bars');
    expect(bars.moment.start).toBeGreaterThanOrEqual(4);
    expect((await engine.aroundRegion('clip.mp4', bars.index, 3)).terms[0]).toBe('bars');
  });
});
