// Play a game's sounds, which its worker cannot. player/sound.py says what each player is doing.

/**
 * @typedef {object} PlayerState
 * @property {number} number
 * @property {string} file
 * @property {Uint8Array<ArrayBuffer> | null} content Sent the first time that the file is played.
 * @property {boolean} playing
 * @property {number} take Changes when the player jumps to another time or file.
 * @property {number} time Seconds into the file.
 * @property {number} volume
 * @property {number} pan
 * @property {number} speed
 * @property {boolean} loop
 */

export class Speaker {
  /** @type {Map<string, Promise<AudioBuffer | null>>} */
  #files = new Map();
  /** @type {Map<number, {source: AudioBufferSourceNode, gain: GainNode, panner: StereoPannerNode, take: number}>} */
  #voices = new Map();
  /** @type {Map<number, unknown>} */
  #turns = new Map();
  /** @type {number[]} */
  #finished = [];
  #context = new AudioContext();
  #master = new GainNode(this.#context);

  #onTrouble;

  /** @param {(message: string) => void} onTrouble Is told of a file that cannot be played. */
  constructor(onTrouble) {
    this.#onTrouble = onTrouble;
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

  /** Stop every sound, without telling the game that it has ended. */
  silence() {
    const voices = [...this.#voices.values()];
    this.#voices.clear();
    this.#turns.clear();
    this.#finished = [];
    for (const { source } of voices) source.stop();
  }

  /** The players that have reached their end since this was last asked. */
  takeFinished() {
    return this.#finished.splice(0);
  }

  /** @param {PlayerState} state */
  async follow({ number, file, content, playing, take, time, volume, pan, speed, loop }) {
    const context = this.#context;
    if (content) this.#files.set(file, this.#decode(file, content));
    // Decoding takes time, in which a newer state may come. Only the newest counts.
    const turn = Promise.resolve(this.#files.get(file)).then((buffer) => buffer);
    this.#turns.set(number, turn);
    const buffer = await turn;
    if (this.#turns.get(number) !== turn) return;
    this.#turns.delete(number);
    let voice = this.#voices.get(number);
    if (!playing || voice?.take !== take) {
      this.#voices.delete(number);
      voice?.source.stop();
      voice = undefined;
    }
    if (!playing) return;
    // Sounds would pile up in a silent page, and all play at once when it woke.
    if (!buffer || context.state === "closed" || (context.state !== "running" && !loop)) {
      if (!loop) this.#finished.push(number);
      return;
    }
    if (!voice) {
      const source = new AudioBufferSourceNode(context, { buffer });
      voice = { source, gain: new GainNode(context), panner: new StereoPannerNode(context), take };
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

  /** @param {string} file @param {Uint8Array<ArrayBuffer>} content */
  async #decode(file, content) {
    const isOgg = String.fromCharCode(...content.subarray(0, 4)) === "OggS";
    try {
      return await this.#context.decodeAudioData(content.buffer);
    } catch {
      const cause =
        isOgg && !new Audio().canPlayType('audio/ogg; codecs="vorbis"')
          ? "This browser cannot play Ogg files (Safari can from version 18.4)."
          : "The file is damaged, or this browser does not know its format.";
      const name = file.split("/").pop();
      this.#onTrouble(`The sound ${name} is silent. ${cause} WAV and MP3 files play everywhere.`);
      return null;
    }
  }

  close() {
    this.#context.close().catch(() => {});
  }
}
