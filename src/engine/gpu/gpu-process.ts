/** The one process that talks to the graphics card, whose driver may crash or hang it. */
import { tryGraph } from '../../models/gpu/trial';
import { InferenceService, ownCopies } from '../../models/inference';
import type { ModelTensors } from '../../models/registry';
import type { PreparedModel } from '../../protocol/models';
import { serveParent } from '../process/child';

const inference = new InferenceService({ threads: 1, idleMilliseconds: 120_000, webgpu: true });
let last: Promise<unknown> = Promise.resolve();

/** Calls take turns, so that a graph is loaded once and no run disturbs a trial's clock. */
function inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
  const result = last.then(work).catch((error: Error) => Promise.reject(new Error(causeOf(error))));
  last = result.catch(() => {});
  return result;
}

function causeOf({ cause, message }: Error): string {
  if (cause instanceof Error) return causeOf(cause);
  if (/backend not found/.test(message)) return 'ONNX Runtime has no WebGPU on this system';
  if (/Failed to get a WebGPU adapter/.test(message))
    return 'WebGPU finds no card with a driver that it can use';
  return message.split('\n')[0];
}

const functions = {
  trial: (model: PreparedModel, graph: string) => inTurn(() => tryGraph(inference, model, graph)),
  run: (model: PreparedModel, graph: string, inputs: ModelTensors) =>
    inTurn(async () => {
      const outputs = await inference.runtimeFor(model).run(graph, ownCopies(inputs));
      // A card that has been reset may report nothing, and leave its buffers blank.
      if (Object.values(outputs).some(({ data }) => !data.some(Boolean) || !data.every(Number.isFinite)))
        throw new Error('its output is blank or infinite');
      return ownCopies(outputs);
    }),
};
serveParent(functions);

export type GpuProcess = typeof functions;
