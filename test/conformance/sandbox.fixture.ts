/** A worker that misbehaves on request. */
import type { Reply } from "./sandbox.ts";

process.on("message", (request) => {
  if (request === "crash") process.stderr.write("last words", () => process.kill(process.pid, "SIGKILL"));
  else if (request === "hang") Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
  else process.send?.((request === "lack" ? { setupError: "install it" } : {}) satisfies Reply);
});
process.send?.({});
