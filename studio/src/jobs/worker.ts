/** Runs the functions that any `jobs.ts` exports, one at a time. */

import { init } from "levelsmith";

import { type Answer, type Order, pack, packError, unpack } from "./parcel";

type Jobs = Record<string, (...args: unknown[]) => unknown>;

const modules = import.meta.glob<Jobs>(["../views/*/jobs.ts", "../shell/jobs.ts"]);
let ready: Promise<void>;
let isStopped = false;

function answer(message: Answer): void {
  postMessage(message);
}

/** Lets messages in, without the delay that timers have. */
function breathe(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(0);
  return new Promise((resolve) => (port1.onmessage = resolve)).finally(() => port1.close());
}

async function run(folder: string, name: string, args: unknown): Promise<unknown> {
  const module = modules[`../views/${folder}/jobs.ts`] ?? modules[`../${folder}/jobs.ts`];
  const [jobs] = await Promise.all([module?.(), ready]);
  const job = jobs?.[name];
  if (!job) throw new Error(`${folder}/jobs.ts has no \`${name}\``);
  const result = await job(...(unpack(args) as unknown[]));
  if (!/Generator\]$/.test(Object.prototype.toString.call(result))) return result;
  const steps = result as Generator | AsyncGenerator;
  while (!isStopped) {
    const step = await steps.next();
    if (step.done) return step.value;
    answer({ yielded: pack(step.value) });
    await breathe();
  }
  await steps.return(undefined);
}

onmessage = ({ data }: MessageEvent<Order>) => {
  if ("library" in data) ready = init(data.library);
  else if ("stop" in data) isStopped = true;
  else {
    isStopped = false;
    run(data.folder, data.name, data.args)
      .then((result) => answer({ returned: pack(result) }))
      .catch((error: unknown) => answer({ thrown: packError(error) }));
  }
};
