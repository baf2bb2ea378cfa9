import {
  addFunction,
  Builder,
  type BuiltinCall,
  definePass,
  type Expression,
  functionOf,
  rewrite,
  Sym,
  type TreeFunction,
  textureRoles,
  u32,
} from "@nanoshade/ir";
import { interfaceOf } from "../interface.ts";

function fetcherFor({ op, args, type, span }: BuiltinCall): TreeFunction {
  const b = new Builder();
  b.span = span;
  const symbols = textureRoles(op, args).map((role, i) => new Sym("parameter", role, args[i].type));
  const operands = symbols.map((symbol) => b.use(symbol));
  const [texture, coords] = operands;
  const level = operands[operands.length - 1];
  const below = (index: Expression, end: Expression): Expression => b.op("<", b.convert(index, u32), end);
  const body = b.block(() => {
    const tests = [
      b.op("all", below(coords, b.op("textureDimensions", texture, level))),
      below(level, b.op("textureNumLevels", texture)),
      ...operands.slice(2, -1).map((layer) => below(layer, b.op("textureNumLayers", texture))),
    ];
    const isInside = b.let(
      tests.reduce((all, test) => b.op("&", all, test)),
      "isInside",
    );
    b.return(b.op("select", b.zero(type), b.op(op, ...operands), isInside));
  });
  const symbol = new Sym("function", "texelFetch", type, span);
  return functionOf(
    { symbol, name: symbol.name, parameters: symbols.map((each) => ({ symbol: each })), locals: [] },
    body,
  );
}

/**
 * WebGL 2 promises zero for a texel outside its texture, and shaders count on that at the edges. WebGPU may give any texel.
 *
 * Before: `c = textureLoad(t, p, 0);`
 * After:  `c = texelFetch(t, p, 0);`, with `fn texelFetch(…) { … return select(vec4f(), textureLoad(…), isInside); }`
 */
export const zeroStrayFetches = definePass({
  name: "zero-stray-fetches",
  summary: "Makes a fetch from outside a texture give zero, as in WebGL 2",
  introduces: ["local-declaration"],
  run(tree) {
    if (interfaceOf(tree).version !== 300) return tree;
    const fetchers = new Map<string, TreeFunction>();
    const rewritten = rewrite({
      builtin(call, b) {
        if (call.op.row.texture?.action !== "load") return undefined;
        const key = call.args.map(({ type }) => type.name).join();
        const fetcher = fetchers.get(key) ?? fetcherFor(call);
        fetchers.set(key, fetcher);
        return b.call(fetcher.symbol, call.args);
      },
    })(tree);
    return [...fetchers.values()].reduce(addFunction, rewritten);
  },
});
