// node web_sampling.mjs PACKAGE URL
//
// Joins a server with the built TypeScript client in the folder PACKAGE. Prints, as JSON, how many
// entities it sees and the CPU milliseconds that it takes to sample them all.
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";

const [folder, url] = process.argv.slice(2);
const entry = pathToFileURL(resolve(folder, "dist/index.js"));
const { Client } = await import(entry);
const { WebSocket } = createRequire(entry)("ws");

const client = new Client(url, {}, { WebSocket });
for (let frame = 0; frame < 300; frame++) {
  await setTimeout(16);
  client.update();
}
if (client.closure) throw new Error(client.closure.message);
client.close();

let clips = 0;
function sampleAll(rounds) {
  const start = process.cpuUsage();
  for (let round = 0; round < rounds; round++) {
    const time = client.time - (round % 50) / 7;
    for (const entity of client.entities) clips += client.sample(entity, time)?.layers.length ?? 0;
  }
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000 / rounds;
}
sampleAll(200);
console.log(
  JSON.stringify({ visible: client.entities.length, sampling_ms: sampleAll(500), clips }),
);
