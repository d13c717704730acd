import { Matrix, solve } from 'ml-matrix';
import type { MixedMediaGraph } from '../../src/graph/mixed-media-graph';
import { type Seeds, type Walk, type WalkOptions, type WalkProblem, walkProblem } from '../../src/graph/walk';

type Graph = Pick<MixedMediaGraph, 'size' | 'degree' | 'forEachLink'>;

/** The paper's Algorithm-CCD. It stops when a step moves no more than epsilon of the mass. */
export function powerIteration(graph: Graph, seeds: Seeds, options: WalkOptions = {}): Walk {
  const problem = walkProblem(graph.size, seeds, options);
  const { restart, magnitude, epsilon = 1e-12 } = problem;
  const restarts = restartMass(graph, problem);
  let mass = restarts.map((value) => value / restart);
  for (let change = Infinity; change > epsilon * magnitude; ) {
    const next = restarts.slice();
    forEachTransition(graph, (from, to, probability) => {
      next[to] += (1 - restart) * probability * mass[from];
    });
    const measured = next.reduce((sum, value, node) => sum + Math.abs(value - mass[node]), 0);
    // Each step shrinks the change by 1 − c, so whatever is measured beyond that is rounding.
    change = change === Infinity ? measured : Math.min(measured, (1 - restart) * change);
    mass = next;
  }
  return sparse(mass);
}

/** The paper's equation 2, u = c(I − (1 − c)A)⁻¹v. Cubic in the number of nodes. */
export function exactSolve(graph: Graph, seeds: Seeds, options: WalkOptions = {}): Walk {
  const problem = walkProblem(graph.size, seeds, options);
  if (graph.size === 0) return sparse([]);
  const system = Matrix.eye(graph.size);
  forEachTransition(graph, (from, to, probability) => {
    system.set(to, from, -(1 - problem.restart) * probability);
  });
  return sparse(solve(system, Matrix.columnVector(restartMass(graph, problem))).getColumn(0));
}

/** The restart term cv, as a dense vector. */
function restartMass(graph: Graph, { entries, restart }: WalkProblem): Float64Array {
  const mass = new Float64Array(graph.size);
  for (const [node, weight] of entries) mass[node] += restart * weight;
  return mass;
}

function forEachTransition(graph: Graph, visit: (from: number, to: number, probability: number) => void) {
  for (let from = 0; from < graph.size; from++) {
    const degree = graph.degree(from);
    if (degree > 0) graph.forEachLink(from, (to, weight) => visit(from, to, weight / degree));
  }
}

function sparse(dense: ArrayLike<number>): Walk {
  const nodes = new Int32Array(dense.length).map((_, node) => node).filter((node) => dense[node] !== 0);
  return { nodes, mass: new Float64Array(nodes).map((node) => dense[node]) };
}
