/** A worker that does one job at a time, and cares only for the newest request. */

import { signal } from "@preact/signals";
import type { Level } from "levelsmith";

import type { Shown } from "../store/shown";
import { library } from "./library";
import { type Answer, type Order, pack, unpack, unpackError } from "./parcel";

/** How long a job that nobody awaits may go on. Nothing but ending its worker can stop one. */
const GRACE_MILLISECONDS = 400;

/** WebAssembly never gives memory back, so a worker with nothing to do is ended after this. */
const IDLE_MILLISECONDS = 30_000;

type Stream<Y, R> = Generator<Y, R, never> | AsyncGenerator<Y, R, never>;
type Sent<T> = T extends Level ? Level | Shown : T;
export type ArgsOf<F> = F extends (...args: infer A) => unknown
  ? { [I in keyof A]: Sent<A[I]> }
  : never;
export type YieldOf<F> = F extends (...args: never) => Stream<infer Y, unknown> ? Y : never;
export type ResultOf<F> = F extends (...args: never) => infer R
  ? R extends Stream<unknown, infer Last>
    ? Last
    : Awaited<R>
  : never;

/** Why a job that was cancelled or overtaken gives no result. Nobody has to catch it. */
export class Cancelled extends Error {
  override name = "Cancelled";
}

interface Request {
  name: string;
  args: unknown;
  onYield?: (value: never) => void;
  resolve: (value: never) => void;
  reject: (error: Error) => void;
}

export class Lane<Jobs> {
  readonly busy = signal(false);
  #worker?: Worker;
  #running?: Request;
  #waiting?: Request;
  #deadline?: ReturnType<typeof setTimeout>;
  #retirement?: ReturnType<typeof setTimeout>;

  /**
   * For the jobs in `views/FOLDER/jobs.ts`. Its worker starts with the first of them, and ends once
   * it has long been idle, unless `isKeptWarm` then says otherwise.
   */
  constructor(
    private readonly folder: string,
    private readonly isKeptWarm = (): boolean => false,
  ) {}

  /**
   * Overtakes earlier requests. One that waits is dropped, and a stream stops. A plain job may
   * still finish and give its result, so that a picture can follow a drag.
   */
  run<Name extends keyof Jobs & string>(
    name: Name,
    args: ArgsOf<Jobs[Name]>,
    onYield?: (value: YieldOf<Jobs[Name]>) => void,
  ): Promise<ResultOf<Jobs[Name]>> {
    return new Promise((resolve, reject) => {
      this.#waiting?.reject(new Cancelled());
      this.#waiting = { name, args, onYield, resolve, reject };
      if (!this.#running) return this.#next();
      if (this.#running.onYield) this.#abandon(this.#running);
      this.#deadline ??= setTimeout(() => this.#restart(), GRACE_MILLISECONDS);
    });
  }

  /** Nothing that was asked for so far will yield or give a result. */
  cancel(): void {
    this.#waiting?.reject(new Cancelled());
    this.#waiting = undefined;
    this.busy.value = false;
    if (!this.#running) return;
    this.#abandon(this.#running);
    this.#deadline ??= setTimeout(() => this.#restart(), GRACE_MILLISECONDS);
  }

  /** Cancels, and frees the worker's memory. The lane can still be used. */
  close(): void {
    this.cancel();
    this.#restart();
  }

  #retire(): void {
    if (!this.isKeptWarm()) this.#restart();
  }

  #abandon(request: Request): void {
    request.reject(new Cancelled());
    request.onYield = undefined;
    this.#send({ stop: true });
  }

  #restart(why: Error = new Cancelled()): void {
    this.#running?.reject(why);
    if (this.#worker) this.#worker.onmessage = null;
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#next();
  }

  #next(): void {
    clearTimeout(this.#deadline);
    const request = this.#waiting;
    [this.#running, this.#waiting, this.#deadline] = [request, undefined, undefined];
    this.busy.value = request !== undefined;
    clearTimeout(this.#retirement);
    if (!request) {
      if (this.#worker) this.#retirement = setTimeout(() => this.#retire(), IDLE_MILLISECONDS);
      return;
    }
    try {
      this.#send({ folder: this.folder, name: request.name, args: pack(request.args) });
    } catch (error) {
      this.#restart(error as Error);
    }
  }

  #send(order: Order): void {
    if (!this.#worker) {
      this.#worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
      this.#worker.onmessage = ({ data }: MessageEvent<Answer>) => this.#hear(data);
      this.#worker.onerror = () => this.#restart(new Error("A worker could not be started."));
      this.#worker.postMessage({ library } satisfies Order);
    }
    this.#worker.postMessage(order);
  }

  #hear(answer: Answer): void {
    if ("yielded" in answer) return this.#running?.onYield?.(unpack(answer.yielded) as never);
    if ("returned" in answer) this.#running?.resolve(unpack(answer.returned) as never);
    else if (answer.thrown.kind) this.#running?.reject(unpackError(answer.thrown));
    // After anything but a refusal, such as a lack of memory, the library's state is unknown.
    else return this.#restart(unpackError(answer.thrown));
    this.#next();
  }
}
