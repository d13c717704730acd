"""Times igraph's personalised PageRank. Reads a graph and seeds as JSON on stdin, and answers on stdout."""

import json
import sys
import time

import igraph

problem = json.load(sys.stdin)
graph = igraph.Graph(n=problem["size"], edges=problem["links"])


def walk(seed):
    return graph.personalized_pagerank(directed=False, damping=1 - problem["restart"], reset_vertices=seed)


walk(problem["seeds"][0])
milliseconds = []
term_mass = []
for seed in problem["seeds"]:
    start = time.perf_counter()
    mass = walk(seed)
    milliseconds.append(1000 * (time.perf_counter() - start))
    term_mass.append([mass[term] for term in problem["terms"]])

json.dump({"version": igraph.__version__, "milliseconds": milliseconds, "termMass": term_mass}, sys.stdout)
