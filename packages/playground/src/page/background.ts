import type { Reply, Request, Tasks } from "../work/worker.ts";

type Input<Task extends keyof Tasks> = Parameters<Tasks[Task]>[0];
type Listener<Task extends keyof Tasks> = Parameters<Tasks[Task]> extends [unknown, infer Given] ? Given : undefined;

interface Call {
  readonly request: Request;
  readonly onProgress: ((progress: unknown) => void) | undefined;
  readonly resolve: (result: unknown) => void;
  readonly reject: (error: Error) => void;
}

/** A worker in which the latest call wins. The promise of a call that is overtaken or stopped never settles. */
export class Background {
  private worker: Worker | undefined;
  private isBusy = false;
  private running: Call | undefined;
  private waiting: Call | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private readonly patience: number;

  /** A call that is no longer wanted gets `patience` milliseconds to end, since a new worker starts cold. */
  constructor(patience: number) {
    this.patience = patience;
  }

  call<Task extends keyof Tasks>(
    task: Task,
    input: Input<Task>,
    onProgress?: Listener<Task>,
  ): Promise<ReturnType<Tasks[Task]>> {
    return new Promise((resolve, reject) => {
      this.stop();
      this.waiting = { request: { task, input }, onProgress, resolve, reject } as Call;
      if (!this.isBusy) this.next();
    });
  }

  stop(): void {
    this.running = this.waiting = undefined;
    if (this.isBusy) this.timer ??= setTimeout(() => this.restart(), this.patience);
  }

  private restart(): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.next();
  }

  private next(): void {
    clearTimeout(this.timer);
    [this.running, this.waiting, this.timer] = [this.waiting, undefined, undefined];
    this.isBusy = this.running !== undefined;
    if (!this.running) return;
    this.worker ??= this.start();
    this.worker.postMessage(this.running.request);
  }

  private start(): Worker {
    const worker = new Worker(new URL("../work/worker.ts", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if (worker !== this.worker) return;
      if ("progress" in data) return this.running?.onProgress?.(data.progress);
      if ("error" in data) this.running?.reject(new Error(data.error));
      else this.running?.resolve(data.result);
      this.next();
    };
    worker.onerror = ({ message }) => {
      this.running?.reject(new Error(message ?? "the compiler could not be loaded"));
      this.restart();
    };
    return worker;
  }
}
