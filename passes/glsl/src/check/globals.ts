/** The declarations outside functions. */

import {
  type AddressSpace,
  brokenGrid,
  type Constant,
  type Expression,
  f32,
  globalOf,
  Has,
  isHandle,
  make,
  node,
  pointerTo,
  type ScalarType,
  Sym,
  suppliedValue,
  type Type,
  u32,
} from "@nanoshade/ir";
import { SourceError, type Span } from "@nanoshade/pipeline";
import { type Field, type Layout, typeName } from "../interface.ts";
import type * as Syntax from "../syntax.ts";
import { memberAt } from "./accesses.ts";
import { builtinVariable } from "./builtin-variables.ts";
import { type Checker, redeclared, type Shared } from "./checker.ts";
import { variableNamed } from "./expressions.ts";
import { dataTypeOf, handleCount, handlesOf, opaqueOf, type Resource } from "./handles.ts";
import { checkDeclarator, type Declared, defineConstant, nameConstant, requireNoHandles } from "./locals.ts";
import { isPlace, NOTHING, type Operand, operandOf } from "./operand.ts";
import { rootSymbol } from "./order.ts";
import { allowOnly, INTERPOLATION, isAmong, MEMORY, type Qualifiers, readQualifiers } from "./qualifiers.ts";
import { resourcesOf, sharingOf } from "./resources.ts";
import {
  allowForStageVariable,
  checkStageVariable,
  directionOf,
  ioOf,
  isVarying,
  mayBeInvariant,
} from "./stage-variables.ts";
import { innermost, precisionOf, requireComplete, resolveType, structFrom, withSizes } from "./types.ts";

const ANY = `const in out attribute varying uniform buffer shared layout invariant precise ${INTERPOLATION} ${MEMORY}`;

const invalid = (message: string, span: Span): SourceError => new SourceError("qualifier", message, span);

/** Declares a specialization constant. It is a plain one if the checker needs its value, or the caller sets any. */
function specializationConstant(c: Checker, name: Syntax.Name, id: number, standard: Constant): Expression {
  const { text, span } = name;
  const type = standard.type as ScalarType;
  const { constants } = c.options;
  if (constants || c.frozenIds.has(id)) {
    const supplied = constants?.[id] ?? (constants && Object.hasOwn(constants, text) ? constants[text] : undefined);
    const value = supplied === undefined ? standard.op.value : suppliedValue(text, type, supplied, span);
    const symbol = new Sym("const", text, type, span);
    c.constants.push({ symbol, name: text, value, frozenId: constants ? undefined : id });
    if (c.frozenIds.has(id)) c.fixedOverrides.push({ name: text, specId: id, value: value as number });
    // The caller's key must still name an override.
    if (supplied !== undefined)
      c.overrides.push({ symbol: new Sym("override", text, type, span), name: text, id, initializer: standard });
    return node("constant", type, { value, name: symbol }, make.NO_ARGS, span);
  }
  const symbol = new Sym("override", text, type, span);
  c.overrides.push({ symbol, name: text, id, initializer: standard });
  c.definitions.set(symbol, standard);
  return make.use(symbol, span);
}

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

/** Adds a variable to the stage's interface, and gives the operand that stands for it. */
function share(
  c: Checker,
  field: Field,
  storage: Shared["storage"],
  symbol: Sym | undefined,
  resources: readonly Resource[],
  blockName?: string,
): [Operand, Shared] {
  const { name, type, qualifiers } = field;
  const io = storage === "in" || storage === "out" ? ioOf(c, field) : undefined;
  const shared: Shared = {
    ...field,
    qualifiers: new Set(qualifiers),
    storage,
    blockName,
    symbol,
    resources,
    io,
    isUsed: false,
  };
  c.shared.push(shared);
  if (symbol && qualifiers.has("precise")) c.precise.add(symbol);
  const reason = qualifiers.has("readonly")
    ? "readonly"
    : storage === "in"
      ? "an input"
      : storage === "out" || storage === "buffer"
        ? undefined
        : "a uniform";
  const operand = operandOf(symbol ? make.use(symbol) : NOTHING, false, type);
  return [
    {
      ...operand,
      handles: handlesOf(resources),
      readOnly: reason && `'${name || blockName}' is ${reason}`,
      isWriteOnly: qualifiers.has("writeonly"),
    },
    shared,
  ];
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

const DEPTH_MODES = {
  depth_greater: "DepthGreater",
  depth_less: "DepthLess",
  depth_unchanged: "DepthUnchanged",
} as const;

/** Gives a built-in variable a size or more qualifiers. */
function redeclareBuiltin(
  c: Checker,
  name: Syntax.Name,
  type: Type,
  direction: string | undefined,
  qualifiers: Qualifiers,
): void {
  const { text, span } = name;
  if (c.builtinVariables.get(text)?.shared?.isUsed)
    throw invalid(`'${text}' cannot be declared again after it is used`, span);
  const isAllowed =
    !c.isEs || text.endsWith("Distance") || (text === "gl_FragDepth" && c.uses("GL_EXT_conservative_depth", span));
  const shared = isAllowed ? builtinVariable(c, text, span, type)?.shared : undefined;
  if (!shared || shared.storage !== direction) c.requireUnreserved(name);
  const layouts =
    text === "gl_FragDepth"
      ? `depth_any ${Object.keys(DEPTH_MODES).join(" ")}`
      : text === "gl_FragCoord"
        ? "origin_upper_left"
        : "";
  allowOnly(qualifiers, `'${text}'`, `invariant precise ${layouts}`, span);
  for (const word of qualifiers.words) shared?.qualifiers.add(word);
  if (shared?.symbol && qualifiers.words.has("precise")) c.precise.add(shared.symbol);
  for (const [item, mode] of Object.entries(DEPTH_MODES))
    if (qualifiers.items.has(item)) c.modes.push({ name: mode, span });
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

function redeclarePerVertex(
  c: Checker,
  { name, members, instance }: Syntax.InterfaceBlock,
  direction: string | undefined,
  { words }: Qualifiers,
): void {
  if (direction !== "out" || c.stage !== "vertex" || instance || c.isEs) c.requireUnreserved(name);
  for (const member of members) {
    const own = readQualifiers(c, member, "a member of 'gl_PerVertex'", "invariant precise out");
    const base = resolveType(c, member.type);
    for (const { name: each, sizes } of member.declarators) {
      if (!each.text.startsWith("gl_")) throw invalid(`'gl_PerVertex' has no member '${each.text}'`, each.span);
      redeclareBuiltin(c, each, withSizes(c, base, sizes, each.span), direction, {
        ...own,
        words: new Set([...words, ...own.words]),
      });
    }
  }
}

/** The name of the variable for a block whose members are used bare. */
function instanceName(block: string): string {
  const lowered = block === block.toUpperCase() ? block.toLowerCase() : block[0].toLowerCase() + block.slice(1);
  return lowered === block ? `${block}_data` : lowered;
}

function bufferLayout(c: Checker, storage: Shared["storage"], qualifiers: Qualifiers, span: Span): Layout {
  const allowed = `packing matrices align ${storage === "push_constant" ? storage : "set binding"} ${storage === "buffer" ? MEMORY : ""}`;
  allowOnly(qualifiers, `a ${storage} block`, allowed, span);
  const packing = c.isEs ? "shared" : storage === "uniform" ? "std140" : "std430";
  const layout: Layout = { packing, matrices: "column_major", ...c.defaultLayouts.get(storage), ...qualifiers.layout };
  const isExtended = layout.packing === "scalar" || (layout.packing === "std430" && storage === "uniform");
  const isLacked = isExtended
    ? !c.uses("GL_EXT_scalar_block_layout", span)
    : !c.isEs && isAmong(layout.packing as string, "shared packed");
  if (isLacked) throw invalid(`a ${storage} block cannot be '${layout.packing}' in ${c.dialect}`, span);
  return layout;
}

export function checkBlock(c: Checker, block: Syntax.InterfaceBlock): void {
  const { name, instance, span } = block;
  const qualifiers = readQualifiers(
    c,
    block,
    "a block",
    `in out uniform buffer layout invariant precise ${INTERPOLATION} ${MEMORY}`,
  );
  if (!qualifiers.storage || qualifiers.precision)
    throw invalid("a block must be 'uniform', 'buffer', 'in' or 'out', and has no precision", span);
  const direction = directionOf(c, qualifiers.storage, span);
  if (name.text === "gl_PerVertex") {
    redeclarePerVertex(c, block, direction, qualifiers);
    return;
  }
  const storage =
    direction ??
    (qualifiers.storage === "buffer" ? "buffer" : qualifiers.items.has("push_constant") ? "push_constant" : "uniform");
  if (direction) {
    const hasBlocks = !c.isEs || c.uses("GL_EXT_shader_io_blocks", span) || c.uses("GL_OES_shader_io_blocks", span);
    if (!hasBlocks || !isVarying(c, direction))
      throw invalid(`the ${direction}puts of a ${c.stage} shader cannot be a block in ${c.dialect}`, span);
    allowForStageVariable(c, direction, qualifiers, span);
  }
  const layout = direction ? qualifiers.layout : bufferLayout(c, storage, qualifiers, span);
  const qualify = (member: Syntax.Declaration): Qualifiers => {
    const own = readQualifiers(
      c,
      member,
      "a member of this block",
      `${qualifiers.storage} layout invariant precise ${INTERPOLATION} ${MEMORY}`,
    );
    if (direction) allowForStageVariable(c, direction, own, member.span);
    else
      allowOnly(
        own,
        "a member of this block",
        `matrices ${c.isEs ? "" : "offset align"} ${storage === "buffer" ? `${MEMORY} precise` : ""}`,
        member.span,
      );
    const inherited = direction ? {} : { packing: layout.packing, matrices: layout.matrices, align: layout.align };
    return { ...own, words: new Set([...qualifiers.words, ...own.words]), layout: { ...inherited, ...own.layout } };
  };
  const struct = structFrom(c, name, block.members, qualify, storage === "buffer");
  const fields = c.fields.get(struct) as readonly Field[];
  for (const field of fields) {
    if (handleCount(c, field.type) > 0)
      throw new SourceError("invalid-type", "a block cannot hold a sampler or an image", field.span);
    if (direction) checkStageVariable(c, direction, field);
  }
  // Blocks of different kinds may have one name.
  const namesake = c.shared.find((other) => other.blockName === name.text && other.storage === storage);
  if (namesake) throw redeclared(name, namesake.span);
  if (c.lookUp(name.text)?.kind !== "block") c.define(name, { kind: "block", span: name.span });

  const type = withSizes(c, struct, instance?.sizes ?? [], span);
  if (instance) requireComplete(type, instance.name);
  const said = fields.map((field) => field.qualifiers);
  const space: AddressSpace = direction
    ? `${direction}put`
    : storage === "buffer"
      ? "storage"
      : storage === "uniform"
        ? storage
        : "immediate";
  const access = storage === "buffer" && !said.every((words) => words.has("readonly")) ? "read_write" : undefined;
  const { text, span: place } = instance?.name ?? { text: "", span: name.span };
  const symbol = new Sym(
    "global",
    text || instanceName(name.text),
    pointerTo(type, space, access),
    place,
    storage === "buffer" ? sharingOf(c, block, said) : undefined,
  );
  if (said.some((words) => words.has("precise"))) c.precise.add(symbol);
  const [operand, shared] = share(
    c,
    { name: text, type, precision: undefined, layout, qualifiers: qualifiers.words, span: place },
    storage,
    symbol,
    [],
    name.text,
  );
  if (instance) c.defineVariable(instance.name, operand, shared);
  else
    for (const [i, field] of fields.entries())
      c.defineVariable({ text: field.name, span: field.span }, memberAt(c, operand, i), shared);
}

function setWorkgroupSize(c: Checker, { items }: Qualifiers, span: Span): void {
  const sizes = ["x", "y", "z"].map((axis, i): Expression => {
    const [size, id] = [items.get(`local_size_${axis}`), items.get(`local_size_${axis}_id`)];
    const earlier = c.workgroupSize?.[i];
    if (size?.value === 0) throw invalid("a workgroup size must be at least 1", size.span);
    const known = earlier?.kind === "constant" ? earlier.op.value : 1;
    const value = size?.value ?? known;
    if (earlier && value !== known && (c.isEs || known !== 1))
      throw invalid("the workgroup size differs from the one that was declared earlier", span);
    if (id)
      return specializationConstant(
        c,
        { text: `workgroup_size_${axis}`, span: id.span },
        id.value,
        make.constant(u32, value, span),
      );
    return earlier && !size ? earlier : make.constant(u32, value, span);
  });
  const excess = brokenGrid(sizes);
  if (excess) throw new SourceError("limit", excess, span);
  c.workgroupSize = sizes;
}

/** `invariant a, b;`, and defaults such as `layout(std140) uniform;`. */
export function checkQualification(c: Checker, qualification: Syntax.Qualification): void {
  const { names, span } = qualification;
  const subject = names.length > 0 ? "a variable that is already declared" : "a default";
  const qualifiers = readQualifiers(
    c,
    qualification,
    subject,
    names.length > 0 ? "invariant precise" : "layout uniform buffer in out",
  );
  const { storage, words, items, layout } = qualifiers;
  if (qualifiers.precision) throw invalid(`${subject} cannot be given a precision`, span);
  for (const name of names) {
    const { shared, operand } = variableNamed(c, name);
    if (words.has("precise") && isPlace(operand)) c.precise.add(rootSymbol(operand.node));
    if (!words.has("invariant")) continue;
    const isAllowed =
      (shared?.storage === "in" || shared?.storage === "out") &&
      mayBeInvariant(c, shared.storage) &&
      name.text !== "gl_FrontFacing";
    if (!isAllowed) throw invalid(`'${name.text}' cannot be 'invariant'`, name.span);
    if (shared.isUsed) throw invalid(`'${name.text}' cannot be made 'invariant' after it is used`, name.span);
    shared.qualifiers.add("invariant");
  }
  if (names.length > 0) return;
  if (!storage) throw invalid("a default layout must say what it is for, as in 'layout(std140) uniform;'", span);
  const isForBlocks = storage === "uniform" || storage === "buffer";
  const ofInputs =
    storage !== "in" ? "" : c.stage === "compute" ? "local_size" : c.stage === "fragment" ? "early_fragment_tests" : "";
  allowOnly(
    qualifiers,
    `the default for '${storage}' in a ${c.stage} shader`,
    isForBlocks ? "packing matrices" : ofInputs,
    span,
  );
  if (isForBlocks) c.defaultLayouts.set(storage, { ...c.defaultLayouts.get(storage), ...layout });
  else if (ofInputs === "local_size") setWorkgroupSize(c, qualifiers, span);
  else if (items.size > 0 && !c.modes.some(({ name }) => name === "EarlyFragmentTests"))
    c.modes.push({ name: "EarlyFragmentTests", span });
}
