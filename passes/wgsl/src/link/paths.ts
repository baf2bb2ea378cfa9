/** Finds the declaration that a name or a path means in a module. */

import { SourceError, type Span } from "@nanoshade/pipeline";
import type * as Syntax from "../syntax.ts";
import { didYouMean } from "../typecheck/suggest.ts";
import { SEPARATOR } from "./languages.ts";
import type { Modules, WeslModule } from "./modules.ts";
import type { Import } from "./parser.ts";

export interface Item {
  readonly module: WeslModule;
  readonly declaration: Syntax.GlobalDeclaration;
}

/** A path from the top of a package. A library's own `package` becomes the name that the library is known by. */
function absolute(path: readonly string[], from: WeslModule, span: Span): readonly string[] {
  if (path[0] === "package") return [from.path[0], ...path.slice(1)];
  const ups = path.lastIndexOf("super") + 1;
  if (ups === 0) return path;
  if (ups < from.path.length) return [...from.path.slice(0, -ups), ...path.slice(ups)];
  const message = `'super' leads out of the package, since this module is '${from.path.join(SEPARATOR)}'`;
  throw new SourceError("import", message, span);
}

function itemAt(modules: Modules, path: readonly string[], from: WeslModule, span: Span): Item | undefined {
  const name = path[path.length - 1];
  const holder = path.slice(0, -1).join(SEPARATOR);
  const failure = (message: string): SourceError => new SourceError("import", message, span);
  if (holder === "") throw failure(`'${name}' is a package, and not a declaration`);
  const isConstant = holder === "constants";
  const module = isConstant ? modules.constant(name, span) : modules.at(path.slice(0, -1), from, span);
  const declaration = module?.declared.get(name);
  if (module && declaration) return { module, declaration };
  if (modules.isBroken) return undefined;
  if (isConstant) throw failure(`there is no constant '${name}': give it in 'defines'`);
  if (modules.at(path, from, span))
    throw failure(`'${path.join(SEPARATOR)}' is a module, and not a declaration: add '::' and a name in it`);
  if (!module) throw failure(`there is no module '${holder}'`);
  throw failure(`'${holder}' does not declare '${name}'${didYouMean(name, [...module.declared.keys()])}`);
}

/** Throws at a path that leads nowhere. A plain name that the module neither declares nor imports gives `undefined`. */
export function resolve(modules: Modules, text: string, from: WeslModule, span: Span): Item | undefined {
  const declaration = from.declared.get(text);
  if (declaration) return { module: from, declaration };
  const [first, ...rest] = text.split(SEPARATOR);
  const imported = from.imports.get(first);
  if (!imported)
    return rest.length === 0 ? undefined : itemAt(modules, absolute([first, ...rest], from, span), from, span);
  const path = [...absolute(imported.path, from, imported.span), ...rest];
  return itemAt(modules, path, from, rest.length === 0 ? imported.span : span);
}

/** Whether an import names a declaration or a file. A folder is a module too, but a reader cannot show that it is there. */
export function isFound(modules: Modules, { path: written, span }: Import, from: WeslModule): boolean {
  const path = absolute(written, from, span);
  if (path.length === 1 || path[0] === "constants") return true;
  const holder = modules.at(path.slice(0, -1), from, span);
  return holder?.declared.has(path[path.length - 1]) || modules.at(path, from, span) !== undefined;
}
