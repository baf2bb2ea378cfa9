import { gzipSync } from "node:zlib";
import { viteBundleOf } from "../../support/bundle.ts";
import { formatTable } from "../../support/command.ts";
import type { Tally } from "../benchmark.ts";

const IMPORTS = {
  nanoshade: ["compile", "check", "reflect", "run", "wgslToSpirv", "wgslToWgsl"],
  "nanoshade/wgsl": ["compile", "check", "reflect"],
  "nanoshade/glsl": ["compile"],
};

export const bundleSize: Tally = {
  name: "bundle",
  title: "The script of a page that imports one name from the built package, as Vite builds it by default",
  async count() {
    const kilobytes = ({ length }: Uint8Array): string => (length / 1000).toFixed(1);
    const rows = [];
    for (const [from, names] of Object.entries(IMPORTS)) {
      for (const name of names) {
        const bytes = Buffer.from((await viteBundleOf(name, from)).code);
        rows.push([name, from, kilobytes(bytes), kilobytes(gzipSync(bytes))]);
      }
    }
    return formatTable([["import", "from", "KB", "gzipped, KB"], ...rows]);
  },
};
