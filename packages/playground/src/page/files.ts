import { MOST_BYTES, type Setup } from "../state.ts";
import { Background } from "./background.ts";
import { byId } from "./dom.ts";

export type Opened = Pick<Setup, "source" | "language">;

async function read(file: File, background: Background): Promise<Opened> {
  if (file.size > MOST_BYTES) throw new Error(`it is larger than ${MOST_BYTES >> 20} MB`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (/\.spv$/i.test(file.name)) return { source: await background.call("disassemble", bytes), language: "SPIR-V" };
  try {
    const source = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    return { source, language: /\.spvasm$/i.test(file.name) ? "SPIR-V" : "WGSL" };
  } catch {
    throw new Error("it is not UTF-8 text, and its name does not end in .spv");
  }
}

/** Takes a file from the button, or dropped anywhere on the page. */
export function acceptFiles(onOpen: (opened: Opened) => void, notify: (text: string) => void): void {
  const background = new Background(0);
  const chooser = byId<HTMLInputElement>("file");
  const open = (file: File | undefined): void => {
    if (file) read(file, background).then(onOpen, ({ message }) => notify(`Cannot open ${file.name}: ${message}`));
  };
  byId("open").addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", () => {
    open(chooser.files?.[0]);
    chooser.value = "";
  });
  // It listens on the way down, or the editor would paste the file's bytes.
  for (const name of ["dragover", "dragleave", "drop"] as const) {
    const listener = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      document.body.classList.toggle("dropping", name === "dragover");
      if (name === "drop") open(event.dataTransfer.files[0]);
    };
    addEventListener(name, listener, true);
  }
}
