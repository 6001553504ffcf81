// Serves build/site on the loopback address. Without a port it takes 8080, or any other that is free.
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import sirv from "sirv";

const HOST = "127.0.0.1";
const asked = process.argv[2];

if (asked !== undefined && !(/^\d+$/.test(asked) && Number(asked) < 65536)) {
  console.error(`'${asked}' is not a port. Usage: scripts/serve [PORT]`);
  process.exit(2);
}

const server = createServer(sirv("build/site", { dev: true }));
server.on("listening", () => {
  console.log(`Pincer is at http://${HOST}:${(server.address() as AddressInfo).port}/`);
});
server.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code === "EADDRINUSE" && asked === undefined) {
    server.listen(0, HOST);
  } else {
    console.error(`Cannot serve: ${error.message}`);
    process.exit(1);
  }
});
server.listen(Number(asked ?? 8080), HOST);
