import { existsSync, readFileSync } from "node:fs";
import { compile } from "nanoshade";
import { expect, test } from "vitest";
import { cli, folderWith } from "../../../test/support/terminal.ts";
import { argumentsFor, runProcess } from "./reduce-process.ts";

const SHADER = `
var<private> total: f32;
fn add(x: f32) { total += sqrt(x); }
@compute @workgroup_size(1) fn main() {
  for (var i = 0; i < 4; i++) { add(tan(f32(i))); }
}`;

/** A compiler that crashes at tan, and fails in another way at a shader without sqrt. */
const FAULTY = ["sh", "-c", 'grep -q sqrt "$0" || exit 9; grep -q tan "$0" && echo "crash in tan" >&2 && exit 7'];

test("keeps the way that the command fails, shows progress, and leaves the input alone", async () => {
  const path = folderWith({ "a $HOME; b.wgsl": SHADER });
  const { code, stdout, stderr } = await cli([
    "reduce",
    path("a $HOME; b.wgsl"),
    "-o",
    path("small.wgsl"),
    "--",
    ...FAULTY,
  ]);
  expect([code, stdout]).toEqual([0, ""]);
  expect(stderr).toMatch(
    /^Keeping shaders on which the command exits with 7\.\n.* 1 test +5 lines.*\n(.*\n)*.* tests +\d lines, \d+ bytes\n$/,
  );
  const reduced = readFileSync(path("small.wgsl"), "utf8");
  expect([reduced.includes("sqrt"), reduced.includes("tan"), reduced.includes("for")]).toEqual([true, true, false]);
  expect(readFileSync(path("a $HOME; b.wgsl"), "utf8")).toBe(SHADER);
});

test("goes by what a command prints, on a scratch file that is then gone", async () => {
  const path = folderWith({});
  const command = ["sh", "-c", 'echo "$0" > "$1"; cat "$0"', "{}", path("scratch")];
  const { code, stdout, stderr } = await cli(["reduce", "-", "-q", "--match", "sq.t", "--", ...command], SHADER);
  expect([code, stderr, stdout.includes("sqrt"), stdout.includes("tan")]).toEqual([0, "", true, false]);
  expect(existsSync(readFileSync(path("scratch"), "utf8").trim())).toBe(false);
});

test("reduces a binary with a predicate, and prints it as assembly", async () => {
  const path = folderWith({
    "a.spv": new Uint8Array(compile(SHADER, { to: "spirv" }).output.buffer),
    "fails.mjs": "export default (words) => words.includes(0x4006f);",
  });
  const { code, stdout } = await cli(["reduce", path("a.spv"), "--predicate", path("fails.mjs")]);
  expect([code, stdout]).toEqual([0, expect.stringMatching(/OpLabel\n.*OpConvertSToF.*\n +OpReturn/)]);
});

test("gives the path as an argument, whatever it holds", () => {
  expect(argumentsFor(["-v"], "a b")).toEqual(["-v", "a b"]);
  expect(argumentsFor(["--in={}", "-v"], "$&")).toEqual(["--in=$&", "-v"]);
});

test("a command that hangs is ended, with what it started", async () => {
  const ending = await runProcess("sh", ["-c", "sleep 500 & wait"], 50, new AbortController().signal);
  expect(ending.status).toBe("timeout");
});

test("says where an invalid shader is wrong", async () => {
  expect(await cli(["reduce", "-", "--", "false"], "fn f() { x = 1; }")).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^<stdin>:1:10: error.*--allow-invalid/s),
  });
});

test.each([
  [[], "give a command after '--', or --predicate"],
  [["--", "true"], "the command succeeds"],
  [["--", "true", "-h"], "the command succeeds"],
  [["--", "no-such-program -x"], "cannot run 'no-such-program -x' (not found): give each argument by itself"],
  [["--match", "other", "--", ...FAULTY], "prints nothing that matches /other/m. It printed:\ncrash in tan"],
  [["--exit-code", "1", "--", ...FAULTY], "exits with 7, not with 1"],
  [["--match", "(", "--", "false"], "--match needs a regular expression"],
  [["--timeout", "soon", "--", "false"], "--timeout needs a number"],
  [["-o", "out.spv", "--", "false"], "does not suit the name out.spv"],
])("%j is a usage error", async (args, message) => {
  expect(await cli(["reduce", "-", ...args], SHADER)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(message),
  });
});
