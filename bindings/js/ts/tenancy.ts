/**
 * Who frees what lies in the memory of WebAssembly.
 *
 * Levels and plans do without `free`. The collector tells of garbage only between tasks, so one
 * long loop would fill that memory. Hence the oldest are evicted past a limit, and made again if
 * they are used.
 */

import { instance } from "./wasm.js";

const MOST_BYTES = 128 << 20;

/** However large they are, two levels and their plans do not evict each other in turn. */
const SPARED = 3;

interface Handle {
  free(): void;
}

/** Something that cannot be made again. It lasts until it is freed, or its instance is replaced. */
export class Owned<H extends Handle> {
  #handle: H | undefined;
  readonly #instance = instance();

  constructor(handle: H) {
    this.#handle = handle;
  }

  get isGone(): boolean {
    return this.#handle === undefined || this.#instance !== instance();
  }

  get handle(): H {
    if (this.#handle === undefined) throw new TypeError("it cannot be used after `free`");
    if (this.isGone) throw new Error("it was lost when levelsmith began anew after a failure");
    return this.#handle;
  }

  free(): void {
    if (!this.isGone) this.handle.free();
    this.#handle = undefined;
  }
}

/** What `use` makes of `handle`, which is then freed. */
export function lend<H extends Handle, T>(handle: H, use: (handle: H) => T): T {
  const owned = new Owned(handle);
  try {
    return use(handle);
  } finally {
    owned.free();
  }
}

/** From the oldest on, with their weights. They do not refer to their tenants. */
const leases = new Map<Owned<Handle>, number>();
const collected = new FinalizationRegistry(evict);
let bytes = 0;

function evict(lease: Owned<Handle>): void {
  bytes -= leases.get(lease) ?? 0;
  leases.delete(lease);
  collected.unregister(lease);
  lease.free();
}

/** Something that can be made again. */
export class Tenant<H extends Handle> {
  #lease: Owned<H>;

  constructor(
    handle: H,
    private readonly weight: number,
    private readonly make: () => H,
  ) {
    this.#lease = this.#admit(handle);
  }

  /** It is good until the next tenant is made or asked for. */
  get handle(): H {
    if (this.#lease.isGone) {
      evict(this.#lease);
      this.#lease = this.#admit(this.make());
    }
    return this.#lease.handle;
  }

  #admit(handle: H): Owned<H> {
    if (bytes + this.weight > MOST_BYTES) {
      // Half at a time: a map finds its oldest member slowly after many deletions.
      for (const oldest of leases.keys()) {
        if (bytes + this.weight <= MOST_BYTES / 2 || leases.size <= SPARED) break;
        evict(oldest);
      }
    }
    const lease = new Owned(handle);
    leases.set(lease, this.weight);
    bytes += this.weight;
    collected.register(this, lease, lease);
    return lease;
  }
}
