// The page's half of the playable game: keys out, frames in.

const NAMED = { Space: "SPACE", Enter: "ENTER", NumpadEnter: "ENTER", Backspace: "BACKSPACE" };

// The name in `arcade.key`. Tab and Escape stay with the page, so the keyboard is never trapped.
function arcadeKey(event) {
  if (/^[a-z]$/i.test(event.key)) return event.key.toUpperCase();
  const [, kind, rest] = event.code.match(/^(Arrow|Digit|Numpad(?=\d)|F(?=\d$))(.+)$/) ?? [];
  const prefix = { Arrow: "", Digit: "KEY_", Numpad: "NUM_", F: "F" }[kind];
  return kind ? prefix + rest.toUpperCase() : NAMED[event.code];
}

function render({ model, el }) {
  el.innerHTML = `<div class="dojo-player">
    <div class="dojo-screen" tabindex="0" role="application" aria-label="The game"
         data-lm-suppress-shortcuts="true">
      <canvas width="640" height="480"></canvas><span>Click to play</span>
    </div><p></p><pre hidden></pre></div>`;
  const [screen, canvas, cover, help, error] = [".dojo-screen", "canvas", "span", "p", "pre"].map(
    (selector) => el.querySelector(selector),
  );
  help.textContent = `${model.get("controls")} Esc stops.`;
  let heartbeat = null;
  let frames = 0;

  function stop() {
    if (heartbeat === null) return;
    clearInterval(heartbeat);
    heartbeat = null;
    cover.hidden = false;
    model.send({ kind: "stop" });
  }

  function start() {
    screen.focus({ preventScroll: true });
    if (heartbeat !== null) return;
    cover.hidden = error.hidden = true;
    model.send({ kind: "start" });
    heartbeat = setInterval(() => model.send({ kind: "alive" }), 1000);
  }

  function onKey(event) {
    const down = event.type === "keydown";
    if (event.key === "Escape") return stop();
    const key = arcadeKey(event);
    if (!key || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    if (heartbeat === null) {
      if (down && (key === "ENTER" || key === "SPACE")) start();
    } else if (!event.repeat) {
      model.send({ kind: "key", key, down });
    }
  }

  screen.addEventListener("click", start);
  screen.addEventListener("blur", stop);
  screen.addEventListener("keydown", onKey);
  screen.addEventListener("keyup", onKey);
  model.on("msg:custom", async (message, buffers) => {
    if (message.kind === "stopped") {
      stop();
      error.textContent = message.why;
      error.hidden = !message.why;
      return;
    }
    const picture = await createImageBitmap(new Blob([buffers[0]], { type: "image/jpeg" }));
    canvas.getContext("2d").drawImage(picture, 0, 0);
    picture.close();
    canvas.dataset.frames = ++frames;
  });
  return stop;
}

export default { render };
