// Play someone else's game where it can reach neither this site's storage nor the network.
//
// Python's worker is started by a sandboxed frame, from which it takes an origin of its own and a
// policy that forbids every request. The game never runs in the frame itself, since a frame can
// still navigate and use WebRTC, and a worker cannot. See docs/links.md.

import { Channel } from "./channel.js";
import { checkedMessage, ending, text } from "./confined-replies.js";
import { download, downloadJson } from "./download.js";
import { Player } from "./player.js";

const POLICY = [
  "default-src 'none'",
  "script-src 'unsafe-inline' 'unsafe-eval' blob:",
  "worker-src data: blob:", // Firefox judges a worker's imports by this rule
].join("; ");
// Out of sight, but not `display: none`, whose work a browser may put off.
const UNSEEN = "position: fixed; top: 0; left: 0; width: 1px; height: 1px; border: 0; opacity: 0";

/**
 * Close it before it plays a different game: what one game leaves in the worker could read the next.
 * @param {string[]} [bundles] @param {string} [module]
 */
export function confinedPlayer(bundles = ["arcade", "resources", "dojo"], module = undefined) {
  return new Player(bundles, module, () => new ConfinedWorker(bundles, ending));
}

/** For a module whose functions each return a dict, and whose news is text. @param {string[]} bundles @param {string} module */
export function confinedChannel(bundles, module) {
  return new Channel(bundles, module, () => new ConfinedWorker(bundles, text));
}

/** As much of a Worker as channel.js uses. */
class ConfinedWorker {
  /** @type {((event: any) => void) | null} */
  onmessage = null;
  /** @type {((event: any) => void) | null} */
  onerror = null;
  #frame = document.createElement("iframe");
  #talk = new MessageChannel();
  #files = new MessageChannel();
  #errors = new MessageChannel();

  /** @param {string[]} bundles @param {(news: any) => unknown} checkNews */
  constructor(bundles, checkNews) {
    const supply = supplier(bundles);
    this.#talk.port1.onmessage = ({ data }) => {
      const message = checkedMessage(data, checkNews);
      if (message) this.onmessage?.({ data: message });
    };
    this.#files.port1.onmessage = ({ data, ports: [answer] }) => answer && supply(data, answer);
    this.#errors.port1.onmessage = ({ data }) => this.onerror?.({ message: data });

    const frame = this.#frame;
    frame.setAttribute("sandbox", "allow-scripts");
    frame.setAttribute("aria-hidden", "true");
    Object.assign(frame, { title: "Python", inert: true, tabIndex: -1 });
    frame.style.cssText = UNSEEN;
    frame.srcdoc = `<meta http-equiv="Content-Security-Policy" content="${POLICY}">
      <script>(${inFrame})()</script>`;
    frame.onload = () => {
      frame.onload = null;
      const script = `data:text/javascript,${encodeURIComponent(`(${inWorker})()`)}`;
      const ports = [this.#errors.port2, this.#talk.port2, this.#files.port2];
      frame.contentWindow?.postMessage(script, "*", ports);
    };
    document.body.append(frame);
  }

  /** @param {unknown} message */
  postMessage(message) {
    this.#talk.port1.postMessage(message);
  }

  /** A worker ends with the frame that started it. */
  terminate() {
    this.#errors.port1.postMessage("end");
    for (const { port1 } of [this.#talk, this.#files, this.#errors]) port1.close();
    this.#frame.remove();
  }
}

/**
 * Answers one worker's requests for files. It hands over only those that a shared game's page would
 * hold, and each of them once, so that a game cannot make this page fetch an address of its choosing.
 * @param {string[]} bundles
 */
function supplier(bundles) {
  /** @type {Promise<Set<unknown>> | undefined} */
  let unsent;
  const listed = async () => {
    /** @type {Record<string, string[]>} */
    const groups = await downloadJson("player.json");
    const { pyodide } = await downloadJson("manifest.json");
    const packs = bundles.map((name) => `${name}.pack`);
    return new Set(["manifest.json", ...Object.values(groups).flat(), ...Object.values(pyodide), ...packs]);
  };
  return async (/** @type {any} */ name, /** @type {MessagePort} */ answer) => {
    try {
      const names = await (unsent ??= listed());
      if (!names.delete(name)) throw new Error("The game asked for a file that it may not have");
      const content = await download(name, (bytes, start) =>
        answer.postMessage({ bytes, start: start.slice(0, 2) }),
      ).catch((error) => {
        names.add(name);
        throw error;
      });
      answer.postMessage({ content }, [content.buffer]);
    } catch (error) {
      answer.postMessage({ failure: /** @type {Error} */ (error).message });
    }
  };
}

/** The frame's whole script. It is sent as text, so it can use nothing else in this file. */
function inFrame() {
  self.onmessage = ({ source, data: script, ports: [errors, ...ports] }) => {
    if (source !== parent) return;
    self.onmessage = null;
    const worker = new Worker(script, { type: "module" });
    worker.onerror = (event) => errors.postMessage(event.message);
    errors.onmessage = () => worker.terminate();
    worker.postMessage(null, ports);
  };
}

/** Starts worker.js from what the page hands over. This is sent as text too. */
function inWorker() {
  self.onmessage = async ({ ports: [talk, files] }) => {
    // The policy stops these already, but for a worker's workers, which it would only confine.
    for (const name of ["Worker", "WebSocket", "WebSocketStream", "WebTransport", "EventSource"]) {
      Reflect.deleteProperty(self, name);
    }
    /** @type {import("./download.js").Supplier} */
    const supply = (name, onLoaded) =>
      new Promise((resolve, reject) => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = ({ data: { bytes, start, content, failure } }) => {
          if (start) return onLoaded(bytes, start);
          port1.close();
          if (content) resolve(content);
          else reject(new Error(failure));
        };
        files.postMessage(name, [port2]);
      });

    /** @type {Record<string, Promise<string>>} */
    const addresses = {};
    /** A script's address here, once its imports name theirs. @type {(name: string) => Promise<string>} */
    const addressOf = (name) => (addresses[name] ??= link(name));
    const link = async (/** @type {string} */ name) => {
      const text = new TextDecoder().decode(await supply(name, () => {}));
      const parts = text.split(/(?<=^(?:import|\}).* from ")(\..+)(?=";\r?$)/m);
      const named = (/** @type {string} */ path) => new URL(path, `file:///${name}`).pathname.slice(1);
      const linked = await Promise.all(parts.map((part, at) => (at % 2 ? addressOf(named(part)) : part)));
      return URL.createObjectURL(new Blob(linked, { type: "text/javascript" }));
    };

    self.postMessage = talk.postMessage.bind(talk);
    try {
      (await import(await addressOf("download.js"))).useSupplier(supply);
      await import(await addressOf("worker/worker.js"));
      talk.onmessage = (event) => self.onmessage?.(event);
    } catch (error) {
      talk.postMessage({ kind: "unavailable", value: /** @type {Error} */ (error).message });
    }
  };
}
