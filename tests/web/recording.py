"""Record a game in the runtime's bare page, with keys that go down at given frames."""

HELPERS = """async () => {
  const { Recorder } = await import("./runtime/replay/recorder.js");
  window.until = async (holds) => {
    while (!holds()) await new Promise((resolve) => setTimeout(resolve, 5));
  };
  window.settled = async () => {
    await until(() => !recorder.isBehind || recorder.isOver);
    if (recorder.isOver) throw new Error(JSON.stringify(await game.ended));
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
    copy.drawImage(canvas, 0, 0);
    const pixels = copy.getImageData(0, 0, canvas.width, canvas.height).data;
    const picture = new Uint8Array(await crypto.subtle.digest("SHA-1", pixels));
    const { frame, fidelity, sighting, trails, failure } = recorder;
    return { picture, frame, fidelity, things: sighting?.things, trails, failure, printed, saves };
  };
  window.record = (start, frames, keys) => {
    const recorder = new Recorder();
    Object.assign(window, { recorder, printed: "", saves: [] });
    window.game = start({
      recorder,
      onPrint: (text) => (printed += text),
      onSave: (path, content) => saves.push([path, new TextDecoder().decode(content)]),
      onFrame() {
        for (const [key, down, up] of keys) {
          if (recorder.frame === down) game.press(key);
          if (recorder.frame === up) game.release(key);
        }
        if (recorder.frame === frames - 1) recorder.pause(); // which plays one more
      },
    });
    return settled();
  };
}"""


class Recording:
    """Each method waits for the picture, and returns what the recorder then holds."""

    def __init__(self, dojo):
        self.run = dojo.run
        self.run(HELPERS)

    def of_chapter(self, chapter, frames, keys=()):
        start = "(options) => dojo.play(canvas, chapter, {}, { ...options, solution: true })"
        return self.run(f"(chapter, ...rest) => record({start}, ...rest)", chapter, frames, keys)

    def of_program(self, code, frames, keys=()):
        start = "(options) => dojo.playProgram(canvas, code, options)"
        return self.run(f"(code, ...rest) => record({start}, ...rest)", code, frames, keys)

    def do(self, method, *values):
        return self.run(f"(...values) => (recorder.{method}(...values), settled())", *values)

    def play_on(self, frames):
        return self.run(
            """async (frames) => {
              const last = recorder.frame + frames;
              recorder.goOn();
              await until(() => !recorder.isPaused && recorder.frame >= last);
              recorder.pause();
              return settled();
            }""",
            frames,
        )
