import { type Block, Has, type Let, type Node, type Statement, type Sym, withArgs } from "@nanoshade/ir";
import { Demoter } from "./demote.ts";
import { holdsStatements } from "./statements.ts";
import { substitute } from "./substitute.ts";

interface Scope {
  isOpen: boolean;
}

class ScopeChecker {
  readonly definitions = new Map<Sym, { readonly definition: Let; readonly scope: Scope }>();
  readonly escaping: Let[] = [];

  visit(node: Node, outer: Scope): void {
    if (node.kind === "value") {
      const known = this.definitions.get(node.op);
      if (known && !known.scope.isOpen) this.escaping.push(known.definition);
      return;
    }
    const scope = node.kind === "block" ? { isOpen: true } : outer;
    for (let i = 0; i < node.args.length; i++) {
      const arg = node.args[i];
      if (arg.has & Has.Runtime || arg.kind === "let" || holdsStatements(arg)) this.visit(arg, scope);
    }
    if (node.kind === "let") this.definitions.set(node.op, { definition: node, scope });
    else if (node.kind === "block") scope.isOpen = false;
  }
}

function demoted(node: Node, demoter: Demoter): Node {
  if (!holdsStatements(node)) return substitute(node, demoter.replacements);
  const args = (node.args as readonly Node[]).flatMap((arg): Node | Statement[] =>
    arg.kind === "let" ? demoter.replace(arg) : demoted(arg, demoter),
  );
  return withArgs(node, args);
}

/** In Graph a value lasts as far as it dominates, which can be past the end of its block in Tree. */
export function repairScopes(body: Block, locals: readonly Sym[]): { body: Block; locals: readonly Sym[] } {
  const checker = new ScopeChecker();
  checker.visit(body, { isOpen: true });
  if (checker.escaping.length === 0) return { body, locals };
  const demoter = new Demoter("temporary", checker.escaping, (symbol) => checker.definitions.get(symbol)?.definition);
  return { body: demoted(body, demoter) as Block, locals: [...locals, ...demoter.variables] };
}
