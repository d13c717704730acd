/** SmolVLM's decoder as published, with no cache, no mask and nothing rounded. */
import { TINY_DECODER } from '../fixtures/tiny-smolvlm';
import { add, attend, range, sum } from './plain-siglip';

const HEAD = 64;
const { width, sharedWidth, depth } = TINY_DECODER;

/** Each axis of a head's first half makes a pair with one of its second half. */
const turn = (x, position) =>
  x.map((value, at) => {
    const angle = position / 100_000 ** ((at % 32) / 32);
    return value * Math.cos(angle) + (at % HEAD < 32 ? -x[at + 32] : x[at - 32]) * Math.sin(angle);
  });

/** Repeats each shared head for the heads that it serves. */
const forAllHeads = (x) =>
  range(width).map((at) => x[Math.floor(at / HEAD / (width / sharedWidth)) * HEAD + (at % HEAD)]);

/** The log probabilities after a sequence, each member of which is a token or an embedding. */
export function plainPrediction(tensors, sequence) {
  const read = (name) => tensors[`${name}.weight`].values;
  const linear = (name) => (x) => {
    const weights = read(name);
    return range(weights.length / x.length).map((row) =>
      sum(x.length, (at) => weights[row * x.length + at] * x[at]),
    );
  };
  const norm = (name) => (x) => {
    const [root, gain] = [Math.sqrt(sum(width, (at) => x[at] ** 2) / width + 1e-5), read(name)];
    return x.map((value, at) => (value / root) * gain[at]);
  };
  const table = read('model.text_model.embed_tokens');
  let tokens = sequence.map((token) => [
    ...(token.length ? token : table.subarray(token * width, (token + 1) * width)),
  ]);
  for (const block of range(depth).map((at) => `model.text_model.layers.${at}`)) {
    const normal = tokens.map(norm(`${block}.input_layernorm`));
    const [queries, keys, values] = [...'qkv'].map((name) =>
      normal.map(linear(`${block}.self_attn.${name}_proj`)),
    );
    const [allKeys, allValues] = [keys.map(turn), values].map((rows) => rows.map(forAllHeads));
    tokens = tokens.map((token, at) => {
      const attended = attend(turn(queries[at], at), allKeys.slice(0, at + 1), allValues.slice(0, at + 1));
      const mixed = add(token, linear(`${block}.self_attn.o_proj`)(attended));
      const [gate, up] = ['gate', 'up'].map((name) =>
        linear(`${block}.mlp.${name}_proj`)(norm(`${block}.post_attention_layernorm`)(mixed)),
      );
      return add(
        mixed,
        linear(`${block}.mlp.down_proj`)(gate.map((x, unit) => (x / (1 + Math.exp(-x))) * up[unit])),
      );
    });
  }
  const logits = linear('lm_head')(norm('model.text_model.norm')(tokens.at(-1)));
  const total = Math.log(sum(logits.length, (at) => Math.exp(logits[at])));
  return logits.map((logit) => logit - total);
}
