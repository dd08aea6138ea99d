import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import sirv from 'sirv';

/** A fixed port keeps the browser's origin, and with it the downloaded encoders, from one run to the next. */
export const USUAL_PORT = 4617;

/** Serves a folder on loopback only. Port 0 takes any free port. */
export async function serveFolder(folder: string, port: number): Promise<{ server: Server; url: string }> {
  const server = createServer(sirv(folder, { dev: true, etag: true })).listen(port, '127.0.0.1');
  await once(server, 'listening');
  return { server, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/` };
}
