// Play puts the game in a frame. One game plays at a time, so that a class costs the memory of one.

{
  let close = () => {};
  for (const button of document.querySelectorAll("button[data-play]")) {
    button.addEventListener("click", () => {
      close();
      const frame = Object.assign(document.createElement("iframe"), {
        src: button.getAttribute("data-play"),
        title: button.getAttribute("data-title"),
        allow: "autoplay *; fullscreen *",
        onload: () => frame.focus({ preventScroll: true }),
      });
      const done = Object.assign(document.createElement("button"), { type: "button", textContent: "Close the game" });
      button.replaceWith(frame, done);
      frame.scrollIntoView({ block: "nearest" });
      close = () => {
        frame.remove();
        done.replaceWith(button);
      };
      done.onclick = () => {
        close();
        /** @type {HTMLElement} */ (button).focus();
      };
    });
  }
}
