/** Finds out, ahead of checking, what a declaration's Tree depends on that only its later uses tell. */

import type * as Syntax from "../syntax.ts";

/** A local or a parameter, and the clause of a switch that it is declared directly in. */
interface Local {
  readonly name: Syntax.Name;
  readonly clause: number;
}

const BUILTIN_OUTPUTS =
  "modf:1 frexp:1 uaddCarry:2 usubBorrow:2 umulExtended:2 umulExtended:3 imulExtended:2 imulExtended:3";

function rootName(expression: Syntax.Expression): string | undefined {
  let root = expression;
  while (root.kind === "member" || root.kind === "index") root = root.args[0];
  return root.kind === "name" ? root.text : undefined;
}

/** The set and the binding of a storage buffer or an image, as they are spelt. */
function storageSlot(declaration: Syntax.GlobalDeclaration): string | undefined {
  const isImage = declaration.kind === "declaration" && /^[iu]?image/.test(declaration.type.text);
  if (declaration.kind === "precision" || !(isImage || declaration.qualifiers.some(({ text }) => text === "buffer")))
    return undefined;
  const items = declaration.qualifiers.flatMap((qualifier) => qualifier.items);
  const [set = "0", binding] = ["set", "binding"].map(
    (name) => items.findLast(({ text }) => text === name)?.value?.text,
  );
  return binding && `${set} ${binding}`;
}

export class LaterUses {
  /** The locals and parameters that may be written after they are declared. */
  readonly assigned = new Set<Syntax.Name>();
  /** The locals that one clause of a switch declares and another uses. */
  readonly sharedByClauses = new Set<Syntax.Name>();
  /** Such as "imageLoad source", for each image that is given to one of those functions. */
  readonly imageCalls = new Set<string>();
  /** How many elements of each built-in array are used. It is infinite if an index is not a literal. */
  readonly extents = new Map<string, number>();
  /** For each slot, how many buffers and images it has, and whether any of them can be written. */
  private readonly slots = new Map<string | undefined, { count: number; isWritable: boolean }>();
  /** "name:position", for each parameter that some function of that name writes. */
  private readonly outputs = new Set(BUILTIN_OUTPUTS.split(" "));
  private readonly scopes: { readonly locals: Map<string, Local>; clause: number }[] = [];

  constructor({ declarations, version }: Syntax.Module) {
    for (const declaration of declarations) {
      if (declaration.kind === "function") this.function(declaration, version);
      else this.noteSlot(declaration);
    }
  }

  private function({ name, parameters, body }: Syntax.Fn, version: Syntax.Version): void {
    parameters.forEach(({ qualifiers }, i) => {
      if (qualifiers.some(({ text }) => text === "out" || text === "inout")) this.outputs.add(`${name.text}:${i}`);
    });
    this.scoped(() => {
      for (const parameter of parameters) if (parameter.name) this.declare(parameter.name);
      if (version === 100) this.statement(body);
      else this.statements(body?.statements ?? []);
    });
  }

  /** Whether a buffer or an image can change through another at its binding. */
  isAliased(declaration: Syntax.GlobalDeclaration): boolean {
    const slot = this.slots.get(storageSlot(declaration));
    return slot !== undefined && slot.count > 1 && slot.isWritable;
  }

  private noteSlot(declaration: Syntax.GlobalDeclaration): void {
    const slot = storageSlot(declaration);
    if (slot === undefined || declaration.kind === "precision") return;
    const { count = 0, isWritable = false } = this.slots.get(slot) ?? {};
    this.slots.set(slot, {
      count: count + 1,
      isWritable: isWritable || !declaration.qualifiers.some(({ text }) => text === "readonly"),
    });
  }

  private scoped(visit: () => void): void {
    this.scopes.push({ locals: new Map(), clause: 0 });
    visit();
    this.scopes.pop();
  }

  private declare(name: Syntax.Name): void {
    const { locals, clause } = this.scopes[this.scopes.length - 1];
    locals.set(name.text, { name, clause });
  }

  private use(text: string): Syntax.Name | undefined {
    for (let depth = this.scopes.length - 1; depth >= 0; depth--) {
      const { locals, clause } = this.scopes[depth];
      const local = locals.get(text);
      if (!local) continue;
      if (local.clause !== clause) this.sharedByClauses.add(local.name);
      return local.name;
    }
    return undefined;
  }

  private write(target: Syntax.Expression): void {
    const name = this.use(rootName(target) ?? "");
    if (name) this.assigned.add(name);
  }

  private expression(expression: Syntax.Expression | undefined): void {
    if (!expression) return;
    const { kind, text, args, sizes } = expression;
    if (kind === "name") this.use(text);
    else if (kind === "assign" || kind === "postfix" || text === "++" || text === "--") this.write(args[0]);
    else if (kind === "index" && args[0].text.startsWith("gl_")) {
      const extent = args[1].kind === "int" ? args[1].value + 1 : Infinity;
      this.extents.set(args[0].text, Math.max(extent, this.extents.get(args[0].text) ?? 0));
    } else if (kind === "call") {
      for (let i = 0; i < args.length; i++) if (this.outputs.has(`${text}:${i}`)) this.write(args[i]);
      if (args.length > 0 && text.startsWith("image")) this.imageCalls.add(`${text} ${rootName(args[0])}`);
      this.expressions(sizes);
    }
    this.expressions(args);
  }

  private expressions(list: Syntax.ArraySizes): void {
    for (let i = 0; i < list.length; i++) this.expression(list[i]);
  }

  private statements(list: readonly (Syntax.Statement | Syntax.Label)[]): void {
    for (let i = 0; i < list.length; i++) this.statement(list[i]);
  }

  private statement(statement: Syntax.Statement | Syntax.Label | undefined): void {
    if (!statement) return;
    switch (statement.kind) {
      case "precision":
        break;
      case "declaration":
        this.expressions(statement.type.sizes);
        for (const { name, sizes, initializer } of statement.declarators) {
          this.expressions(sizes);
          this.expression(initializer);
          this.declare(name);
        }
        break;
      case "block":
        this.scoped(() => this.statements(statement.statements));
        break;
      case "if":
        this.expression(statement.condition);
        this.scoped(() => this.statement(statement.accept));
        this.scoped(() => this.statement(statement.reject));
        break;
      case "switch":
        this.expression(statement.selector);
        this.scoped(() => this.statements(statement.body));
        break;
      case "label":
        this.scopes[this.scopes.length - 1].clause++;
        break;
      case "do":
        this.scoped(() => this.statement(statement.body));
        this.expression(statement.condition as Syntax.Expression);
        break;
      case "for":
      case "while":
        this.scoped(() => {
          const { initializer, condition, update, body } = statement;
          this.statement(initializer);
          if (condition?.kind === "declaration") this.statement(condition);
          else this.expression(condition);
          this.expression(update);
          this.statement(body);
        });
        break;
      default:
        this.expression(statement.value);
    }
  }
}
