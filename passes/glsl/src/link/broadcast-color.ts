import { changingInterface, definePass, mapFunctions, storedType } from "@nanoshade/ir";
import { ioVariableBeside, surrounded } from "@nanoshade/stage-io";
import { replaceGlobals } from "@nanoshade/transform";
import { interfaceOf, MAX_DRAW_BUFFERS } from "../interface.ts";

/**
 * In a shader that enables `GL_EXT_draw_buffers`, `gl_FragColor` goes to every target. WebGPU ignores an output that has
 * no target, so each location gets a copy.
 *
 * Before: `gl_FragColor = c;`
 * After:  `gl_FragColor = c; gl_FragColor_1 = gl_FragColor; … gl_FragColor_7 = gl_FragColor;`
 */
export const broadcastColor = changingInterface(
  ["outputs"],
  definePass({
    name: "broadcast-color",
    summary: "Copies gl_FragColor to every target, if the shader asks for several",
    run(tree) {
      const color = interfaceOf(tree).hasDrawBuffers && tree.globals.find(({ name }) => name === "gl_FragColor");
      if (!color) return tree;
      const copies = Array.from({ length: MAX_DRAW_BUFFERS - 1 }, (_, i) =>
        ioVariableBeside(color, `${color.name}_${i + 1}`, storedType(color.symbol.type), { location: i + 1 }),
      );
      return mapFunctions(replaceGlobals(tree, new Map([[color.symbol, [color, ...copies]]])), (fn) => {
        if (!fn.entryPoint) return fn;
        return surrounded(
          fn,
          () => {},
          (b) => {
            for (const { symbol } of copies) b.store(b.use(symbol), b.load(b.use(color.symbol)));
          },
        );
      });
    },
  }),
);
