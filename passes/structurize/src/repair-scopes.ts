import { type Block, Has, type Let, type Node, type Sym, substitute, withArgs } from "@nanoshade/ir";
import { Demoter } from "./demote.ts";
import { append, holdsStatements } from "./statements.ts";

/** Finds the `let`s that are used after the end of their block. */
class ScopeChecker {
  readonly escaping: Let[] = [];
  private readonly suspects: ReadonlyMap<Sym, Let>;
  private readonly ended = new Map<Sym, Let>();

  constructor(suspects: ReadonlyMap<Sym, Let>) {
    this.suspects = suspects;
  }

  visit(node: Node): void {
    const definition = node.kind === "value" && this.ended.get(node.op);
    if (definition) this.escaping.push(definition);
    for (let i = 0; i < node.args.length; i++) {
      const arg = node.args[i];
      if ((this.ended.size > 0 && arg.has & Has.Local) || holdsStatements(arg)) this.visit(arg);
    }
    if (node.kind !== "block") return;
    for (const each of node.args) if (each.kind === "let" && this.suspects.has(each.op)) this.ended.set(each.op, each);
  }
}

function demoted(node: Node, demoter: Demoter): Node {
  if (!holdsStatements(node)) return substitute(node, demoter.replacements);
  const args: Node[] = [];
  for (const arg of node.args) {
    if (arg.kind === "let") append(args, demoter.replace(arg));
    else args.push(demoted(arg, demoter));
  }
  return withArgs(node, args);
}

/**
 * In Graph a value lasts as far as it dominates, which can be past the end of its block in Tree. Those of `suspects`
 * that are used there are kept in new variables, which are added to `locals`.
 */
export function repairScopes(body: Block, suspects: ReadonlyMap<Sym, Let>, locals: Sym[]): Block {
  if (suspects.size === 0) return body;
  const checker = new ScopeChecker(suspects);
  checker.visit(body);
  if (checker.escaping.length === 0) return body;
  const demoter = new Demoter(checker.escaping, (symbol) => suspects.get(symbol));
  const repaired = demoted(body, demoter) as Block;
  append(locals, demoter.variables);
  return repaired;
}
