// The contents: the menu, the mark beside the section being read, and keeping the reader's place.

addEventListener("DOMContentLoaded", () => {
  const menu = /** @type {HTMLDetailsElement} */ (document.querySelector(".menu"));
  addEventListener("click", ({ target }) => {
    if (target instanceof Element && (!menu.contains(target) || target.closest("a"))) menu.open = false;
  });
  addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || event.isComposing || !menu.open) return;
    menu.open = false;
    menu.querySelector("summary")?.focus();
  });

  const headings = [...document.querySelectorAll("article > h2")];
  const markSection = () => {
    const current = headings.findLast((heading) => heading.getBoundingClientRect().top < 160);
    for (const link of document.querySelectorAll("a[data-tasks]")) {
      link.classList.toggle("here", link.getAttribute("href") === `#${current?.id}`);
    }
  };
  addEventListener("scroll", markSection, { passive: true });

  // A browser remembers the place in pixels, but editors and verdicts change the page's length.
  const blocks = [...document.querySelectorAll("article > *")];
  const rememberPlace = () => {
    const block = blocks.findIndex((each) => each.getBoundingClientRect().top >= 0);
    const top = blocks[block]?.getBoundingClientRect().top;
    history.replaceState(scrollY && block >= 0 ? { block, top } : null, "");
  };
  const place = history.state;
  let readerHasMoved = false;
  for (const kind of ["wheel", "touchmove", "keydown", "pointerdown"]) {
    addEventListener(kind, () => (readerHasMoved = true), { passive: true, once: true });
  }
  addEventListener("dojo-ready", () => {
    const block = blocks[place?.block];
    if (!readerHasMoved && block) scrollBy(0, block.getBoundingClientRect().top - place.top);
    else if (!readerHasMoved) document.querySelector(":target")?.scrollIntoView();
    let timer = 0;
    addEventListener("scroll", () => {
      clearTimeout(timer);
      timer = setTimeout(rememberPlace, 150);
    });
    addEventListener("beforeunload", rememberPlace);
  });
});
