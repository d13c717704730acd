/** ONNX Runtime may crash while it tries a model, so models are prepared in a process of their own. */
import { checkRuntime, prepare, recheck } from '../models/prepare';
import { serveParent } from './process/child';

const functions = { checkRuntime, prepare, recheck };
serveParent(functions);

export type ModelProcess = typeof functions;
