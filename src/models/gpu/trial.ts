/** Runs one graph on the processor and on the graphics card, to compare their results and their times. */
import type { DecodablePicture } from '../../features/kinds';
import { dot, mean, normalise, seededRandom } from '../../math/index';
import type { PreparedModel } from '../../protocol/models';
import { InferenceService, ownCopies } from '../inference';
import { entryOf, type ModelRuntime, type ModelTensors, type TrialSample } from '../registry';

export interface GpuTrial {
  /** The lowest cosine between the two vectors of a sample. */
  agreement: number;
  /** What a run takes on one core, however busy the computer is. */
  coreMilliseconds: number;
  gpuMilliseconds: number;
  /** The card's run of each sample, which it must be able to repeat later. */
  runs: GraphRun[];
}

export interface GraphRun {
  inputs: ModelTensors;
  outputs: ModelTensors;
}

/** Each side is timed for so long, or for one run if that is longer. */
const TIMED_MILLISECONDS = 500;
const DISCS = 12;

/** Shaded discs, one over another. */
function drawnPicture(seed: number): DecodablePicture {
  const random = seededRandom(seed);
  const discs = Array.from({ length: DISCS }, (_, at) => ({
    x: random(),
    y: random(),
    // The last is the background.
    radius: at === DISCS - 1 ? 2 : 0.05 + 0.25 * random(),
    colour: [random(), random(), random()],
  }));
  return {
    size: { width: 640, height: 480 },
    async pixels({ width, height }) {
      const bytes = new Uint8Array(width * height * 3);
      for (let at = 0; at < width * height; at++) {
        const [across, down] = [(at % width) / width, Math.floor(at / width) / height];
        for (const { x, y, radius, colour } of discs) {
          const shade = ((across - x) ** 2 + (down - y) ** 2) / radius ** 2;
          if (shade > 1) continue;
          for (const channel of [0, 1, 2]) bytes[3 * at + channel] = colour[channel] * (255 - 128 * shade);
          break;
        }
      }
      return bytes;
    },
  };
}

const samples = (): TrialSample[] =>
  ['a photo of a dog.', 'two people carry a red boat to the sea.'].map((text, at) => ({
    text,
    picture: drawnPicture(at + 1),
  }));

export async function tryGraph(
  gpu: InferenceService,
  model: PreparedModel,
  graph: string,
): Promise<GpuTrial> {
  // The card goes first, so that its absence is known at once.
  const onGpu = await measure(gpu, model, graph);
  const onCore = await measure(new InferenceService({ threads: 1, idleMilliseconds: 1000 }), model, graph);
  return {
    agreement: Math.min(...onGpu.vectors.map((vector, at) => dot(vector, onCore.vectors[at]))),
    coreMilliseconds: Math.min(onCore.wall, onCore.processor),
    gpuMilliseconds: onGpu.wall,
    runs: onGpu.runs,
  };
}

async function measure(inference: InferenceService, model: PreparedModel, graph: string) {
  const runtime = inference.runtimeFor(model);
  const times: { wall: number; processor: number }[] = [];
  const runs: GraphRun[] = [];
  async function timed(inputs: ModelTensors): Promise<ModelTensors> {
    const [start, used] = [performance.now(), process.cpuUsage()];
    const outputs = await runtime.run(graph, inputs);
    const { user, system } = process.cpuUsage(used);
    times.push({ wall: performance.now() - start, processor: (user + system) / 1000 });
    return outputs;
  }
  const run: ModelRuntime['run'] = async (_graph, inputs) => {
    const outputs = await timed(inputs);
    runs.push({ inputs, outputs: ownCopies(outputs) });
    return outputs;
  };
  const vectors: Float32Array[] = [];
  for (const sample of samples())
    vectors.push(normalise(await entryOf(model.id).gpuGraphs[graph](sample, { ...runtime, run })));
  // The first run has loaded the graph and compiled its shaders.
  times.shift();
  for (const end = performance.now() + TIMED_MILLISECONDS - times[0].wall; performance.now() < end; )
    await timed(runs[0].inputs);
  return {
    vectors,
    runs,
    wall: mean(times.map(({ wall }) => wall)),
    processor: mean(times.map(({ processor }) => processor)),
  };
}
