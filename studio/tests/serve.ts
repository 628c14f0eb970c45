import type { AddressInfo } from "node:net";
import { join } from "node:path";

import { preview } from "vite";

/** Serves the built studio from a sub-path, on any free port. */
export default async function serve() {
  const base = "/some/sub/path/";
  const root = join(import.meta.dirname, "..");
  const server = await preview({ root, base, appType: "mpa", preview: { port: 0 } });
  const { port } = server.httpServer.address() as AddressInfo;
  process.env.STUDIO_URL = `http://127.0.0.1:${port}${base}`;
  return () => server.close();
}
