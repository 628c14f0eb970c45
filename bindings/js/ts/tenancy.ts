/**
 * Lets levels and plans do without `free`.
 *
 * The collector tells of garbage only between tasks, so one long loop would fill the memory of
 * WebAssembly. Hence the oldest tenants are evicted past a limit, and made again if they are used.
 */

const MOST_BYTES = 128 << 20;

interface Handle {
  free(): void;
}

const tenants = new Set<Tenant<Handle>>();
const collected = new FinalizationRegistry<Tenant<Handle>>((tenant) => {
  tenant.evict();
});
let bytes = 0;

/** Something in the memory of WebAssembly that can be made again. */
export class Tenant<H extends Handle> {
  #handle: H | undefined;

  /** `make` must not refer to `owner`, or that would never be collected. */
  constructor(
    owner: object,
    handle: H,
    private readonly weight: number,
    private readonly make: () => H,
  ) {
    this.#admit(handle);
    collected.register(owner, this);
  }

  /** It is good until the next tenant is made or asked for. */
  get handle(): H {
    return this.#handle ?? this.#admit(this.make());
  }

  evict(): void {
    if (!tenants.delete(this)) return;
    bytes -= this.weight;
    this.#handle?.free();
    this.#handle = undefined;
  }

  #admit(handle: H): H {
    if (bytes + this.weight > MOST_BYTES) {
      // Half at a time: a set finds its oldest member slowly after many deletions.
      for (const oldest of tenants) {
        if (bytes + this.weight <= MOST_BYTES / 2) break;
        oldest.evict();
      }
    }
    tenants.add(this);
    bytes += this.weight;
    return (this.#handle = handle);
  }
}
