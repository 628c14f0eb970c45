/** Bytes as short text for an address. */

const MOST_BYTES = 64 << 20;

export async function deflate(content: string | Uint8Array): Promise<string> {
  const packer = new CompressionStream("deflate");
  const packed = new Blob([content as BlobPart]).stream().pipeThrough(packer);
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** It refuses text that is damaged, or that holds more than 64 MiB. */
export async function inflate(text: string): Promise<Uint8Array<ArrayBuffer>> {
  let length = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, out) {
      if ((length += chunk.length) > MOST_BYTES) out.error();
      else out.enqueue(chunk);
    },
  });
  try {
    const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
    const packed = new Blob([Uint8Array.from(binary, (letter) => letter.charCodeAt(0))]);
    const stream = packed.stream().pipeThrough(new DecompressionStream("deflate"));
    return new Uint8Array(await new Response(stream.pipeThrough(limit)).arrayBuffer());
  } catch {
    throw new Error(
      length > MOST_BYTES ? "it holds more than 64 MiB" : "it is damaged, or was cut short",
    );
  }
}
