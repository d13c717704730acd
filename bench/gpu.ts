/** For a computer with a graphics card: each graph's trial, agreement on real pictures, and a cold index both ways. */
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import type { GpuProcess } from '../src/engine/gpu/gpu-process';
import { openEngine } from '../src/engine/index';
import { startChild } from '../src/engine/process/child';
import { keyFramesOf } from '../src/features/key-frames';
import { dot, normalise } from '../src/math/index';
import { InferenceService } from '../src/models/inference';
import { entryOf, type ModelId, type ModelRuntime } from '../src/models/registry';
import { readyModel } from './weights';

interface GpuBenchmark {
  models: ModelId[];
  count: number;
  index: boolean;
}

export async function gpu(folder: string, { models, count, index }: GpuBenchmark): Promise<void> {
  const pictures = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((file) => /\.(jpe?g|png|webp)$/i.test(file))
    .sort()
    .slice(0, count)
    .map((file) => join(folder, file));
  if (pictures.length === 0) throw new Error(`There is no JPEG, PNG or WebP picture in ${folder}.`);
  for (const id of models) await compareGraphs(id, pictures);
  if (index) for (const useGpu of [false, true]) await coldIndex(folder, useGpu);
}

async function compareGraphs(id: ModelId, paths: string[]): Promise<void> {
  const model = await readyModel(id);
  const child = startChild<GpuProcess>('gpu');
  const processor = new InferenceService().runtimeFor(model);
  const card: ModelRuntime = { ...processor, run: (graph, inputs) => child.call.run(model, graph, inputs) };
  try {
    for (const [graph, vectorOf] of Object.entries(entryOf(id).gpuGraphs)) {
      const { agreement, coreMilliseconds, gpuMilliseconds } = await child.call.trial(model, graph);
      const cosines: number[] = [];
      for (const path of paths) {
        const [picture] = await keyFramesOf(path, {}, 1);
        const sample = { picture, text: `a photo of ${basename(path)}` };
        cosines.push(
          dot(normalise(await vectorOf(sample, card)), normalise(await vectorOf(sample, processor))),
        );
      }
      console.log(
        `${id}, ${graph}: a run takes ${gpuMilliseconds.toFixed(0)} ms on the card, and ${coreMilliseconds.toFixed(0)} ms on one of ${availableParallelism()} cores.`,
        `The lowest cosine is ${agreement.toFixed(4)} in the trial, and ${Math.min(...cosines).toFixed(4)} over ${paths.length} of the folder's.`,
      );
    }
  } finally {
    await child.kill();
  }
}

/** Both models' passes, with the trials. */
async function coldIndex(folder: string, gpu: boolean): Promise<void> {
  const store = mkdtempSync(join(tmpdir(), 'captionwalk-gpu-'));
  const start = performance.now();
  const engine = openEngine({ folder, store, gpu });
  try {
    const status = await engine.settled();
    const seconds = (performance.now() - start) / 1000;
    console.log(
      `A cold index of ${status.items} items took ${seconds.toFixed(1)} s ${gpu ? 'with' : 'without'} --gpu.`,
      ...(status.gpu
        ? [`On the card: ${status.gpu.models.join(', ') || 'nothing'}.`, ...status.gpu.messages]
        : []),
    );
  } finally {
    await engine.close();
    rmSync(store, { recursive: true });
  }
}
