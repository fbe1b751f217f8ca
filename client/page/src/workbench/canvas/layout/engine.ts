// The browser's part in layout: ELK in a worker, and the widths of texts.
import ELK, { type ElkNode } from "elkjs/lib/elk-api";
import workerUrl from "elkjs/lib/elk-worker.min.js?url";
import type { Engine } from "./group_layout";
import { fonts, type Measure } from "./sizes";

/** The layouts of this many groups are kept, so an edit or a fold lays out only what it changed. */
const mostKept = 500;
const kept = new Map<string, Promise<ElkNode>>();
let worker: Engine | undefined;

function startWorker(): Engine {
  const thread = new Worker(workerUrl);
  const waiting = new Set<(error: Error) => void>();
  // ELK would wait for ever on a worker that did not load.
  thread.addEventListener("error", () => {
    worker = undefined;
    kept.clear();
    for (const reject of waiting) reject(new Error("its worker did not start"));
  });
  const elk = new ELK({ workerFactory: () => thread, algorithms: ["layered"] });
  return (graph) =>
    new Promise((resolve, reject) => {
      waiting.add(reject);
      void elk
        .layout(graph)
        .then(resolve, reject)
        .finally(() => waiting.delete(reject));
    });
}

export const engine: Engine = (graph) => {
  const key = JSON.stringify(graph);
  const result = kept.get(key) ?? (worker ??= startWorker())(graph);
  kept.delete(key);
  kept.set(key, result);
  const [oldest] = kept.keys();
  if (kept.size > mostKept && oldest) kept.delete(oldest);
  return result;
};

const contextFor = (font: string) => {
  const context = document.createElement("canvas").getContext("2d");
  const { fontFamily } = getComputedStyle(document.documentElement);
  return context && Object.assign(context, { font: `${font} ${fontFamily}` });
};
const contexts = { name: contextFor(fonts.name), label: contextFor(fonts.label) };

export const measure: Measure = (text, font) => contexts[font]?.measureText(text).width ?? 0;
