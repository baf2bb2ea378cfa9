/**
 * A build step that keeps one large shader from slowing every later compilation.
 *
 * V8 watches each object and array literal, and once most of what one has made survives a collection, it makes the rest
 * in the old generation. Those are then not freed by quick collections, and nor is anything that they point to, so they
 * go on seeming to survive. That cost a third of our time. V8 does not watch constructors or rest parameters.
 *
 * Before: `return { kind, args: [left, right] };`
 * After:  `return new Shape(kind, list(left, right));`, which makes the same plain object and array
 */
import type { Plugin } from "rolldown";
import { parseAst } from "rolldown/parseAst";
import { type ESTree, Visitor } from "rolldown/utils";

export const HELPERS = "\0literals/";

/** Functions that copy the fields that they are given into an object of their own. */
const COPIERS = ["basicBlock", "functionOf", "globalOf", "moduleWith", "stageIo", "variantOf"];

const LIST = "export default (...items) => items;";
const PLAIN = "export default function plain(Shape) { Shape.prototype = Object.prototype; return Shape; }";

function shapeModule(keys: readonly string[]): string {
  const assignments = keys.map((key, i) => `this.${key} = _${i};`).join(" ");
  return `import plain from "${HELPERS}plain";
    export default /* @__PURE__ */ plain(function (${keys.map((_, i) => `_${i}`)}) { ${assignments} });`;
}

/** The key of a property that a constructor can set just as well. */
function plainKey(property: ESTree.ObjectPropertyKind): string | undefined {
  if (property.type !== "Property" || property.computed || property.key.type !== "Identifier") return undefined;
  return property.value.type.includes("Function") || property.key.name === "__proto__" ? undefined : property.key.name;
}

export function rewriteLiterals(code: string): string {
  const edits: [start: number, end: number, text: string][] = [];
  const helpers = new Map<string, string>();
  const call = ({ start, end }: ESTree.Span, prefix: string, helper: string): void => {
    if (!helpers.has(helper)) helpers.set(helper, `literal$${helpers.size}`);
    edits.push([start, start + 1, `${prefix} ${helpers.get(helper)}(`], [end - 1, end, ")"]);
  };
  // What is made once, or is at once thrown or taken apart, is never made in numbers that last.
  let functions = 0;
  let throws = 0;
  const takenApart = new Set<unknown>();
  const mayLast = (node: unknown): boolean => functions > 0 && throws === 0 && !takenApart.has(node);
  new Visitor({
    FunctionDeclaration: () => void functions++,
    "FunctionDeclaration:exit": () => void functions--,
    FunctionExpression: () => void functions++,
    "FunctionExpression:exit": () => void functions--,
    ArrowFunctionExpression: () => void functions++,
    "ArrowFunctionExpression:exit": () => void functions--,
    PropertyDefinition: () => void functions++,
    "PropertyDefinition:exit": () => void functions--,
    ThrowStatement: () => void throws++,
    "ThrowStatement:exit": () => void throws--,
    VariableDeclarator: ({ id, init }) => void (id.type !== "Identifier" && takenApart.add(init)),
    CallExpression({ callee, arguments: args }) {
      if (callee.type === "Identifier" && COPIERS.includes(callee.name)) for (const arg of args) takenApart.add(arg);
    },
    MemberExpression: ({ object }) => void takenApart.add(object),
    ForOfStatement: ({ right }) => void takenApart.add(right),
    ArrayExpression(node) {
      // A long list would not fit on the stack as arguments. A shared empty one must be of the same kind as the rest.
      const isListed = node.elements.every((item) => item && item.type !== "SpreadElement");
      if (isListed && (mayLast(node) || node.elements.length === 0)) call(node, "", "list");
    },
    ObjectExpression(node) {
      // An object of one key is nearly always a list of options.
      const keys = node.properties.map(plainKey);
      if (!mayLast(node) || keys.length < 2 || keys.includes(undefined)) return;
      call(node, " new", `with-${keys.join("-")}`);
      for (const { start, key, shorthand } of node.properties as ESTree.ObjectProperty[]) {
        if (!shorthand) edits.push([start, code.indexOf(":", key.end) + 1, ""]);
      }
    },
  }).visit(parseAst(code, { lang: "ts" }));

  let result = [...helpers].map(([helper, name]) => `import ${name} from "${HELPERS}${helper}";`).join("");
  let copied = 0;
  for (const [start, end, text] of edits.sort(([a], [b]) => a - b)) {
    result += code.slice(copied, start) + text;
    copied = end;
  }
  return result + code.slice(copied);
}

/** Rewrites the files that `include` matches. Objects with the same keys share a constructor, and so a shape. */
export function youngLiterals(include: RegExp): Plugin {
  return {
    name: "young-literals",
    resolveId: (id) => (id.startsWith(HELPERS) ? { id, moduleSideEffects: false } : undefined),
    load(id) {
      if (!id.startsWith(HELPERS)) return undefined;
      const [helper, ...keys] = id.slice(HELPERS.length).split("-");
      return helper === "list" ? LIST : helper === "plain" ? PLAIN : shapeModule(keys);
    },
    transform: (code, id) => (include.test(id) ? rewriteLiterals(code) : undefined),
  };
}
