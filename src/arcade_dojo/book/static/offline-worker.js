// The service worker, which keeps the book for offline use. book/site/live.py puts the edition above it.
//
// Pages come from the network whenever it answers, so a newer edition is seen at once. Every other
// address changes when its content does, so a kept copy is never stale. An edition's pages are kept
// last, and the old edition is dropped after that: an update cut short leaves the old book whole.

{
  /** @type {{id: string, folder: string, pages: string[], reading: string[], python: string[]}} */
  const edition = Reflect.get(self, "edition");
  const worker = /** @type {any} */ (self); // TypeScript cannot hold a page's types and a worker's
  const PATIENCE = 4000; // milliseconds to wait for a page of which there is a copy

  const absolute = (/** @type {string} */ path) => new URL(path, location.href).href;
  const [pages, reading, python] = [edition.pages, edition.reading, edition.python].map((paths) => paths.map(absolute));
  const assets = new Set([...reading, ...python]);
  // Arcade's own pictures and sounds, and numpy, are twice the rest. Each is kept once it is used.
  const isAlwaysNeeded = (/** @type {string} */ address) => !address.includes("/runtime/on-demand/");
  const openCache = () => caches.open(`arcade-dojo ${absolute("./")}`);
  const receipt = (/** @type {string} */ amount) => absolute(`kept/${edition.id}/${amount}`);

  /**
   * The page that an address means. Some hosts leave out ".html".
   * @param {string} address
   */
  const pageAt = (address) => {
    const bare = address.replace(/[?#].*/, "");
    return [bare, `${bare}.html`, `${bare}index.html`].find((each) => pages.includes(each));
  };

  /** @param {string} address */
  const keptCopy = (address) => openCache().then((cache) => cache.match(address, { ignoreVary: true })).catch(() => undefined);

  /**
   * @param {Request} request
   * @param {string} page
   */
  const answerPage = async (request, page) => {
    const copy = await keptCopy(page);
    const fresh = fetch(request, { cache: "no-cache" });
    if (!copy) return fresh;
    const late = new Promise((resolve) => setTimeout(resolve, PATIENCE, copy));
    return Promise.race([fresh.then((response) => (response.status < 500 ? response : copy), () => copy), late]);
  };

  /** @param {any} event */
  const answerAsset = async (event) => {
    const copy = await keptCopy(event.request.url);
    if (copy) return copy;
    const response = await fetch(event.request);
    if (response.status === 200) {
      const spare = response.clone();
      event.waitUntil(openCache().then((cache) => cache.put(event.request.url, spare)).catch(() => {}));
    }
    return response;
  };

  /**
   * @param {Cache} cache
   * @param {string[]} addresses
   */
  const keepMissing = async (cache, addresses) => {
    const queue = [...addresses];
    const drain = async () => {
      for (let address; (address = queue.shift()); ) if (!(await keptCopy(address))) await cache.add(address);
    };
    await Promise.all([drain(), drain(), drain()]);
  };

  /**
   * @param {Cache} cache
   * @param {string} page
   * @param {RequestCache} freshness
   */
  const keepPage = async (cache, page, freshness) => {
    const html = await (await fetch(page, { cache: freshness })).text();
    if (!html.includes(edition.folder)) throw new Error(`${page} is not of this edition.`);
    await cache.put(page, new Response(html, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
  };

  /**
   * @param {{wanted: string, loaded: string[]}} request
   * @returns {Promise<string>} How much is now kept.
   */
  const keep = async ({ wanted, loaded }) => {
    const cache = await openCache();
    const held = (await cache.keys()).map(({ url }) => url);
    // A new edition is kept as fully as the one before it.
    const hadEverything = held.some((address) => address.endsWith("/everything"));
    const amount = hadEverything ? "everything" : wanted;
    const enough = ["everything", ...(amount === "everything" ? [] : ["reading"])].find((each) => held.includes(receipt(each)));
    if (enough) return enough;
    if (amount === "page") {
      const page = pageAt(loaded[0]);
      await keepMissing(cache, [absolute("mark.png"), ...loaded.filter((address) => assets.has(address))]);
      if (page && !held.includes(page)) await keepPage(cache, page, "default");
      return amount;
    }
    await keepMissing(cache, amount === "everything" ? [...python.filter(isAlwaysNeeded), ...reading] : reading);
    for (const page of pages) await keepPage(cache, page, "no-cache");
    await cache.put(receipt(amount), new Response());
    for (const address of held) if (!assets.has(address) && !pages.includes(address)) await cache.delete(address);
    return amount;
  };

  let work = Promise.resolve("");
  worker.addEventListener("message", (/** @type {any} */ event) => {
    work = work.then(() => keep(event.data)).catch(() => "failed");
    event.waitUntil(work.then((kept) => event.source.postMessage(kept)));
  });
  worker.addEventListener("install", () => worker.skipWaiting());
  worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(worker.clients.claim()));
  worker.addEventListener("fetch", (/** @type {any} */ event) => {
    const { method, url } = event.request;
    if (method !== "GET") return;
    const page = pageAt(url);
    // An older edition's files are served too, for as long as its pages may be.
    const isOurs = assets.has(url) || ["live/", "figures/", "book.js", "search.js"].some((start) => url.startsWith(absolute(start)));
    if (page) event.respondWith(answerPage(event.request, page));
    else if (isOurs) event.respondWith(answerAsset(event));
  });
}
