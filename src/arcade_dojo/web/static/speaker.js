// Play a game's sounds, which its worker cannot. player/sound.py says what each player is doing.

/**
 * @typedef {object} PlayerState
 * @property {number} number
 * @property {string} file
 * @property {Uint8Array<ArrayBuffer> | null} content Sent the first time that the file is played.
 * @property {boolean} playing
 * @property {number} time Seconds into the file.
 * @property {number} volume
 * @property {number} pan
 * @property {number} speed
 * @property {boolean} loop
 */

export class Speaker {
  /** @type {Map<string, Promise<AudioBuffer | null>>} */
  #files = new Map();
  /** @type {Map<number, {source: AudioBufferSourceNode, gain: GainNode, panner: StereoPannerNode}>} */
  #voices = new Map();
  /** @type {number[]} */
  #finished = [];
  #context = new AudioContext();
  #master = new GainNode(this.#context);

  constructor() {
    this.#master.connect(this.#context.destination);
  }

  /** @param {boolean} muted */
  mute(muted) {
    this.#master.gain.value = muted ? 0 : 1;
  }

  /** A browser keeps a page silent until it has been clicked or typed in. */
  wake() {
    if (this.#context.state === "suspended") this.#context.resume().catch(() => {});
  }

  /** The players that have reached their end since this was last asked. */
  takeFinished() {
    return this.#finished.splice(0);
  }

  /** @param {PlayerState} state */
  async follow({ number, file, content, playing, time, volume, pan, speed, loop }) {
    const context = this.#context;
    if (content)
      this.#files.set(
        file,
        context.decodeAudioData(content.buffer).catch(() => null),
      );
    const buffer = await this.#files.get(file);
    let voice = this.#voices.get(number);
    if (!playing) {
      this.#voices.delete(number);
      voice?.source.stop();
      return;
    }
    // Sounds would pile up in a silent page, and all play at once when it woke.
    if (!buffer || context.state === "closed" || (context.state !== "running" && !loop)) {
      this.#finished.push(number);
      return;
    }
    if (!voice) {
      const source = new AudioBufferSourceNode(context, { buffer });
      voice = { source, gain: new GainNode(context), panner: new StereoPannerNode(context) };
      source.connect(voice.gain).connect(voice.panner).connect(this.#master);
      const { panner } = voice;
      source.onended = () => {
        panner.disconnect(); // or the mixer goes on visiting it until it is collected
        if (this.#voices.get(number)?.source !== source) return;
        this.#voices.delete(number);
        this.#finished.push(number);
      };
      source.start(0, loop ? time % buffer.duration : time);
      this.#voices.set(number, voice);
    }
    voice.source.loop = loop;
    voice.source.playbackRate.value = speed;
    voice.gain.gain.value = volume;
    voice.panner.pan.value = pan;
  }

  close() {
    this.#context.close().catch(() => {});
  }
}
