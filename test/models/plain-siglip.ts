/** SigLIP as published, with nothing folded, turned, rounded or left out. */

const HEAD = 64;
export const range = (length) => Array.from({ length }, (_, at) => at);
export const add = (first, second) => first.map((value, at) => value + second[at]);
const gelu = (x) => (x / 2) * (1 + Math.tanh(Math.sqrt(2 / Math.PI) * (x + 0.044715 * x ** 3)));
const unit = (x) => x.map((value) => value / Math.hypot(...x));

export function sum(length, term) {
  let total = 0;
  for (let at = 0; at < length; at++) total += term(at);
  return total;
}

export const attend = (query, keys, values) =>
  range(query.length / HEAD).flatMap((head) => {
    const axes = range(HEAD).map((axis) => head * HEAD + axis);
    const shares = keys.map((key) => Math.exp(sum(HEAD, (at) => query[axes[at]] * key[axes[at]]) / 8));
    const total = sum(keys.length, (at) => shares[at]);
    return axes.map((axis) => sum(keys.length, (at) => shares[at] * values[at][axis]) / total);
  });

export function plainSiglip(tensors) {
  const read = (name) => tensors[name].values;
  const row = (name, at) => {
    const width = tensors[name].shape.at(-1);
    return [...read(name).subarray(at * width, (at + 1) * width)];
  };
  const affine = (weights, bias) => (x) =>
    [...bias].map((shift, output) => shift + sum(x.length, (at) => weights[output * x.length + at] * x[at]));
  const linear = (name) => affine(read(`${name}.weight`), read(`${name}.bias`));
  const norm = (name) => (x) => {
    const mean = sum(x.length, (at) => x[at]) / x.length;
    const deviation = Math.sqrt(sum(x.length, (at) => (x[at] - mean) ** 2) / x.length + 1e-6);
    const gain = read(`${name}.weight`);
    return add(
      x.map((value, at) => ((value - mean) / deviation) * gain[at]),
      read(`${name}.bias`),
    );
  };
  const perceive = (block, normName) => (x) =>
    add(x, linear(`${block}.mlp.fc2`)(linear(`${block}.mlp.fc1`)(norm(`${block}.${normName}`)(x)).map(gelu)));

  function encode(tower, embedded) {
    let tokens = embedded.map((token, at) =>
      add(token, row(`${tower}.embeddings.position_embedding.weight`, at)),
    );
    for (const block of [0, 1].map((depth) => `${tower}.encoder.layers.${depth}`)) {
      const normal = tokens.map(norm(`${block}.layer_norm1`));
      const [queries, keys, values] = [...'qkv'].map((name) =>
        normal.map(linear(`${block}.self_attn.${name}_proj`)),
      );
      tokens = tokens
        .map((token, at) =>
          add(token, linear(`${block}.self_attn.out_proj`)(attend(queries[at], keys, values))),
        )
        .map(perceive(block, 'layer_norm2'));
    }
    return tokens;
  }

  return {
    text(ids) {
      const embedded = range(64).map((at) =>
        row('text_model.embeddings.token_embedding.weight', ids[at] ?? 0),
      );
      return unit(
        linear('text_model.head')(norm('text_model.final_layer_norm')(encode('text_model', embedded)[63])),
      );
    },
    picture(pixels) {
      const patches = range(196).map((cell) =>
        range(768).map((at) => {
          const [y, x] = [Math.floor(cell / 14) * 16 + ((at >> 4) % 16), (cell % 14) * 16 + (at % 16)];
          return pixels[(y * 224 + x) * 3 + (at >> 8)] / 127.5 - 1;
        }),
      );
      const embedded = patches.map(linear('vision_model.embeddings.patch_embedding'));
      const tokens = encode('vision_model', embedded).map(norm('vision_model.post_layernorm'));
      const head = 'vision_model.head';
      const [probe, project] = [
        row(`${head}.probe`, 0),
        affine(read(`${head}.attention.in_proj_weight`), read(`${head}.attention.in_proj_bias`)),
      ];
      const part = (index) => (x) => x.slice(index * probe.length, (index + 1) * probe.length);
      const projected = tokens.map(project);
      const attended = attend(part(0)(project(probe)), projected.map(part(1)), projected.map(part(2)));
      return unit(perceive(head, 'layernorm')(linear(`${head}.attention.out_proj`)(attended)));
    },
  };
}
