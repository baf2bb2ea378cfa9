import { readFileSync } from "node:fs";
import { join } from "node:path";
import type * as Nanoshade from "nanoshade";
// @ts-expect-error: its ES module has no declarations, and its main file does not load as one.
import { WgslExec, WgslParser } from "wgsl_reflect/wgsl_reflect.module.js";
import type { Benchmark, Contest } from "../benchmark.ts";

type Data = Float32Array<ArrayBuffer> | Uint32Array<ArrayBuffer>;

interface Kernel {
  readonly workgroups: [number, number, number];
  /** For bindings 0 and up. The last holds the result. */
  buffers(): Data[];
  /** Worked out in plain JavaScript. */
  expected(buffers: readonly Data[]): Data;
}

const f = Math.fround;

function escapeTime(x: number, y: number): number {
  const [cx, cy] = [f(f(x * (3 / 128)) - 2), f(f(y * (3 / 128)) - 1.5)];
  let count = 0;
  for (let [zx, zy] = [0, 0]; count < 64 && f(f(zx * zx) + f(zy * zy)) <= 4; count++) {
    [zx, zy] = [f(f(f(zx * zx) - f(zy * zy)) + cx), f(f(f(2 * zx) * zy) + cy)];
  }
  return count;
}

const KERNELS: Readonly<Record<string, Kernel>> = {
  mandelbrot: {
    workgroups: [16, 16, 1],
    buffers: () => [new Uint32Array(128 * 128)],
    expected: ([counts]) => counts.map((_, i) => escapeTime(i % 128, i >> 7)),
  },
  matmul: {
    workgroups: [8, 8, 1],
    // Small whole numbers keep every sum exact.
    buffers: () => [7, 11, 1].map((period) => new Float32Array(64 * 64).map((_, i) => i % period)),
    expected: ([a, b, c]) =>
      c.map((_, i) => {
        let sum = 0;
        for (let k = 0; k < 64; k++) sum += a[(i & ~63) + k] * b[k * 64 + (i & 63)];
        return sum;
      }),
  },
  "prefix-sum": {
    workgroups: [16, 1, 1],
    buffers: () => [new Uint32Array(4096).map((_, i) => i % 13)],
    expected([data]) {
      const sums = data.slice();
      for (let i = 0; i < sums.length; i++) if (i % 256 > 0) sums[i] += sums[i - 1];
      return sums;
    },
  },
};

function contest(id: string, source: string, kernel: Kernel, { run }: typeof Nanoshade): Contest {
  const { workgroups } = kernel;
  const initial = kernel.buffers();
  const expected = kernel.expected(initial);
  const fresh = (): Data[] => initial.map((data) => data.slice());
  return {
    id,
    bytes: Buffer.byteLength(source),
    ours() {
      const buffers = fresh();
      run(source, { workgroups, bindings: buffers.map((data, binding) => ({ group: 0, binding, data })) });
      const wrong = expected.findIndex((value, i) => value !== buffers[buffers.length - 1][i]);
      if (wrong >= 0) throw new Error(`element ${wrong} of the result is wrong`);
    },
    // Its results are not checked: its prefix sums are wrong, which would leave that kernel out.
    peer: () =>
      new WgslExec(new WgslParser().parse(source)).dispatchWorkgroups("main", workgroups, { 0: { ...fresh() } }),
  };
}

export const runKernels: Benchmark = {
  name: "run",
  title: "run on kernels/, from source text to checked results, against wgsl_reflect's WgslExec",
  contests: (corpus, compiler) =>
    Object.entries(KERNELS).map(([name, kernel]) => {
      const source = readFileSync(join(corpus.directory, "kernels", `${name}.wgsl`), "utf8");
      return contest(name, source, kernel, compiler as unknown as typeof Nanoshade);
    }),
};
