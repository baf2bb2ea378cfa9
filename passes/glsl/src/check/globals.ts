/** The variables outside functions and blocks. */

import { f32, globalOf, Has, isHandle, make, pointerTo, Sym } from "@nanoshade/ir";
import { SourceError } from "@nanoshade/pipeline";
import { type Field, typeName } from "../interface.ts";
import type * as Syntax from "../syntax.ts";
import type { Checker, Shared } from "./checker.ts";
import { dataTypeOf, opaqueOf } from "./handles.ts";
import { checkDeclarator, type Declared, defineConstant, nameConstant, requireNoHandles } from "./locals.ts";
import { type Operand, operandOf } from "./operand.ts";
import { allowOnly, INTERPOLATION, invalid, MEMORY, type Qualifiers, readQualifiers } from "./qualifiers.ts";
import { redeclareBuiltin } from "./redeclarations.ts";
import { resourcesOf } from "./resources.ts";
import { share } from "./share.ts";
import { specializationConstant } from "./specialization.ts";
import { allowForStageVariable, checkStageVariable, directionOf } from "./stage-variables.ts";
import { innermost, precisionOf, resolveType, withSizes } from "./types.ts";

const ANY = `const in out attribute varying uniform buffer shared layout invariant precise ${INTERPOLATION} ${MEMORY}`;

/** Browsers let an initializer of GLSL ES 1.00 read uniforms and other globals, though the language does not. */
function requireConstantInitializer(c: Checker, { name, statements }: Declared, value: Operand): void {
  if (value.isConstant || !c.isEs || c.uses("GL_EXT_shader_non_constant_global_initializers", value.span)) return;
  const message = `the initializer of the global '${name.text}' must be a constant expression`;
  const has = statements.reduce((bits, statement) => bits | statement.has, value.node.has);
  const writes = statements.some(({ kind }) => kind === "store");
  if (c.version > 100 || writes || has & (Has.Call | Has.StageIo | Has.Handle))
    throw new SourceError("not-constant", message, value.span);
  c.warn("not-constant", message.replace("must", "should"), value.span);
}

function declareOwnGlobal(c: Checker, declared: Declared, { storage, items, words }: Qualifiers): void {
  const { name, type, value, statements } = declared;
  const { text, span } = name;
  const id = items.get("constant_id")?.value;
  const known = value?.node.kind === "constant" && statements.length === 0 ? value.node : undefined;
  if (id !== undefined) {
    if (type.kind !== "scalar" || !known)
      throw invalid("a specialization constant must be a scalar, whose default is known and finite", span);
    defineConstant(c, name, specializationConstant(c, name, id, known));
  } else if (storage === "const" && known) {
    const { name: symbol, value } = nameConstant(c, name, known);
    c.constants.push({ symbol, name: text, value });
  } else if (
    storage === "const" &&
    value &&
    type.kind === "scalar" &&
    type !== f32 &&
    value.node.has & Has.Override &&
    !(value.node.has & Has.Runtime)
  ) {
    const symbol = new Sym("override", text, type, span);
    c.overrides.push({ symbol, name: text, initializer: value.node, derived: true });
    c.definitions.set(symbol, value.node);
    defineConstant(c, name, c.use(symbol));
  } else {
    const isShared = storage === "shared";
    const symbol = new Sym("global", text, pointerTo(type, isShared ? "workgroup" : "private"), span);
    c.globals.push(globalOf(symbol, { initializer: known, uninitialized: isShared || undefined }));
    if (words.has("precise")) c.precise.add(symbol);
    if (value) requireConstantInitializer(c, declared, value);
    if (value && !known) c.startup.push(...statements, make.store(c.use(symbol), value.node));
    if (value && storage === "const") {
      c.definitions.set(symbol, value.node);
      defineConstant(c, name, c.use(symbol));
    } else c.defineVariable(name, operandOf(c.use(symbol), false, type));
  }
}

function declareUniform(
  c: Checker,
  declaration: Syntax.Declaration,
  field: Field,
  qualifiers: Qualifiers,
): [Operand, Shared] {
  const { name, type, span } = field;
  const [data, element] = [dataTypeOf(c, type), innermost(type)];
  if (data && !c.isEs) throw invalid(`in Vulkan's GLSL, the uniform '${name}' must be in a block`, span);
  const isImage = isHandle(element) && opaqueOf(element).class === "image";
  const allowed = `${c.version === 310 ? "location" : ""} ${data ? "" : "set binding"} ${isImage ? `format ${MEMORY}` : ""}`;
  allowOnly(qualifiers, `a uniform of the type ${typeName(type)}`, allowed, span);
  return share(
    c,
    field,
    "uniform",
    data && new Sym("global", name, pointerTo(data, "uniform"), span),
    resourcesOf(c, declaration, field),
  );
}

export function checkGlobalDeclaration(c: Checker, declaration: Syntax.Declaration): void {
  const qualifiers = readQualifiers(c, declaration, "a global", ANY);
  const { storage, layout, words } = qualifiers;
  const { span } = declaration;
  const direction = directionOf(c, storage, span);
  const base = resolveType(c, declaration.type);
  const precision = precisionOf(c, base, qualifiers.precision, declaration.type.span);
  if (storage === "buffer") throw invalid("only a block can be 'buffer'", span);
  if (storage === "shared" && c.stage !== "compute")
    throw new SourceError("stage", "only a compute shader can have a variable that is 'shared'", span);
  for (const declarator of declaration.declarators) {
    const { name, sizes, initializer } = declarator;
    if (initializer && storage && storage !== "const")
      throw new SourceError(
        "declaration",
        `a variable that is '${storage}' cannot have an initializer`,
        initializer.span,
      );
    if (name.text.startsWith("gl_")) {
      redeclareBuiltin(c, name, withSizes(c, base, sizes, name.span), direction, qualifiers);
      continue;
    }
    const declared = checkDeclarator(c, base, declarator, storage === "const");
    const field: Field = {
      name: name.text,
      type: declared.type,
      precision,
      layout,
      qualifiers: words,
      span: name.span,
    };
    if (direction) {
      allowForStageVariable(c, direction, qualifiers, span);
      checkStageVariable(c, direction, field);
      c.defineVariable(
        name,
        ...share(
          c,
          field,
          direction,
          new Sym("global", name.text, pointerTo(field.type, `${direction}put`), name.span),
          [],
        ),
      );
    } else if (storage === "uniform") c.defineVariable(name, ...declareUniform(c, declaration, field, qualifiers));
    else {
      allowOnly(qualifiers, "this variable", storage === "const" ? "constant_id precise" : "precise", span);
      requireNoHandles(c, declared);
      declareOwnGlobal(c, declared, qualifiers);
    }
  }
}
