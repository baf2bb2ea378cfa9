/** For `checkLinks`, `dropInactive` and `assignLocations`. */
import fc from "fast-check";
import { run } from "nanoshade";
import { expect, test } from "vitest";
import { es3, ported, said } from "../../../../test/support/glsl-link.ts";

const varying = fc.record({
  type: fc.constantFrom("float", "vec2", "vec3", "int", "uvec2"),
  length: fc.constantFrom(0, 0, 2),
  isRead: fc.constantFrom(true, true, true, false),
  order: fc.nat(),
});

const named = (list) => list.map((each, i) => ({ ...each, name: `v${i}`, value: i + 1 }));
const varyings = fc.array(varying, { minLength: 1, maxLength: 18, size: "max" }).map(named);

const declared = (list, storage) =>
  list
    .map(
      ({ type, name, length }) =>
        `${/^[iu]/.test(type) ? "flat " : ""}${storage} ${type} ${name}${length ? "[2]" : ""};`,
    )
    .join("\n");
const last = ({ name, length }) => (length ? `${name}[1]` : name);

function programOf(outputs, inputs) {
  const writes = outputs.map((each) => `${last(each)} = ${each.type}(${each.value});`);
  const tests = inputs.map((each) =>
    each.isRead ? `c.x += float(${last(each)} == ${each.type}(${each.value}));` : "",
  );
  return {
    vertex: es3(`${declared(outputs, "out")} void main() { gl_Position = vec4(0); ${writes.join(" ")} }`),
    fragment: es3(`${declared(
      inputs.toSorted((a, b) => a.order - b.order),
      "in",
    )}
      out vec4 c; void main() { c = vec4(0); ${tests.join(" ")} }`),
  };
}

test("each input gets the output of its name, within 16 locations", () => {
  const property = fc.property(varyings, (list) => {
    const stages = programOf(list, list);
    fc.pre(!said(stages)[0]?.includes("finds no room"));
    const { output, entryPoints } = ported(stages);
    const { position: _, ...passed } = run(output, { entryPoint: entryPoints.vertex }).invocations[0].outputs;
    expect(Object.keys(passed).filter((location) => location >= 16)).toEqual([]);
    const inputs = /fn fragmentMain\(([^{]*)->/.exec(output)[1];
    const taken = Object.entries(passed).filter(([location]) => inputs.includes(`@location(${location})`));
    const { invocations } = run(output, { entryPoint: entryPoints.fragment, invocations: [Object.fromEntries(taken)] });
    expect(invocations[0].outputs[0][0]).toBe(list.filter(({ isRead }) => isRead).length);
  });
  fc.assert(property, { numRuns: 15 });
});

test("an input of another type is a link error that names it", () => {
  const property = fc.property(varyings, fc.nat(), (list, choice) => {
    const changed = list[choice % list.length];
    const inputs = list.map((each) => (each === changed ? { ...each, type: "vec4" } : each));
    expect(said(programOf(list, inputs))[0]).toContain(`'${changed.name}' is of type vec4`);
  });
  fc.assert(property, { numRuns: 10 });
});
