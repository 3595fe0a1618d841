// The shapes that dojo.js and player.js take and give. This module holds no code.

/**
 * Files by their POSIX path in a workspace, such as `chapters/ch03_starfield/exercise.py` or
 * `assets/mine.png`. Pass all of a student's files: each call picks the ones that it needs.
 * @typedef {Record<string, Uint8Array | string>} Files Text is stored as UTF-8.
 */

/**
 * @typedef {object} Progress
 * @property {"download" | "start" | "ready"} stage
 * @property {number} loaded Bytes downloaded so far.
 * @property {number} total
 */

/**
 * A task as `dojo check --json` gives it, and what only a page can show.
 * @typedef {object} TaskVerdict
 * @property {string} id
 * @property {number} number
 * @property {string} title
 * @property {boolean} optional
 * @property {"passed" | "not_checked" | "todo" | "blocked" | "failed"} status
 * @property {number} score
 * @property {number} max_score
 * @property {string[]} messages Plain text, prints included. `Backticks` mark code, and a message
 *   of several lines keeps its spacing.
 * @property {string} file The one that the line is in, from the chapter's folder: "exercise.py".
 * @property {number | null} line From 1.
 * @property {number[]} waits_for The numbers of the tasks that block this one.
 * @property {string | null} mistake
 * @property {{yours: Uint8Array, target: Uint8Array | null} | null} pictures PNG files, when a
 *   check failed on a picture.
 * @property {boolean} steppable Whether `step` has a failed check to record.
 */

/**
 * A chapter as `dojo check --json` gives it.
 * @typedef {object} Verdict
 * @property {string} chapter
 * @property {number} score
 * @property {number} max_score
 * @property {number} bonus
 * @property {boolean} complete False if a task could not be checked, for want of WebGL.
 * @property {string[]} notes Advice that costs no points.
 * @property {string[]} error Why the file could not be run at all. Each task then has the line.
 * @property {number[]} skipped_lines They would have started the game.
 * @property {TaskVerdict[]} tasks
 */

/**
 * One of the game's names that a card would replace, and the lines that do it.
 * @typedef {{name: string, first: number, last: number}} Overwrite The name "*" is an `import *`.
 */

/**
 * What `dojo share` says of a game, and the zip of its page unless something stops it.
 * @typedef {object} Shared
 * @property {string} headline
 * @property {string[]} messages
 * @property {string[]} leftOut
 * @property {string} name
 * @property {Uint8Array} [content]
 */

/**
 * @typedef {object} CheckOptions
 * @property {string} [only] Check this task alone, as if the others passed.
 * @property {boolean} [pictures] False leaves them out, which saves drawing the target.
 * @property {number} [timeout] Seconds for one check.
 */

/**
 * The moment before a line runs, or at which a function returns or raises.
 * @typedef {object} Step
 * @property {"line" | "return" | "raise"} event
 * @property {string} file As in TaskVerdict.
 * @property {number} line
 * @property {string} function
 * @property {number} depth 0 in the function that the check called.
 * @property {[string, string][]} variables Each name, and its value as text.
 * @property {string | null} value What is returned or raised.
 * @property {string} printed What was printed since the step before.
 */

/**
 * @typedef {object} Recording
 * @property {string} call Such as `advance_frame(0, 0.25, 0.5)`.
 * @property {Step[]} steps Empty if the task passes, or none of the student's lines ran.
 * @property {boolean} truncated Whether the call went on past the last step.
 */

/**
 * @typedef {{kind: "text", text: string}
 *   | {kind: "table", header: string[], rows: string[][]}
 *   | {kind: "picture", png: Uint8Array, alt: string}
 *   | {kind: "note", text: string}
 *   | {kind: "error", messages: string[], line: number | null}} Output
 */

/**
 * A task's scripted run, filmed. Each frame is a PNG file. A release stores its target as one
 * animated PNG, which is then the only frame.
 * @typedef {object} Films
 * @property {number} fps
 * @property {Uint8Array[]} yours As far as the game got.
 * @property {Uint8Array[] | null} target
 * @property {string[]} error Why their game stopped early, if it did.
 * @property {string} file Where.
 * @property {number | null} line
 */

/**
 * @typedef {object} Ending
 * @property {"stopped" | "closed" | "crashed" | "hung" | "unavailable"} reason `stopped` by the
 *   page, `closed` by the game itself; `unavailable` is no fault of the game's.
 * @property {string[]} messages What went wrong, in the words of `dojo play`.
 * @property {string | null} file As in TaskVerdict.
 * @property {number | null} line
 */

/**
 * @typedef {object} PlayOptions
 * @property {number} [timeout] Seconds for one frame, in place of what suits the machine.
 * @property {(text: string) => void} [onPrint]
 * @property {(path: string, content: Uint8Array) => void} [onSave] The game wrote a file, such as
 *   `.dojo/orb_runner.json`. Keep it, and pass it among the files next time.
 * @property {(path: string) => void} [onDelete] The game deleted a file.
 * @property {(message: string) => void} [onWarning] A sound cannot be played. Without this,
 *   `onPrint` is told.
 * @property {import("./replay/recorder.js").Recorder} [recorder] Lets the game be paused and rewound.
 * @property {(progress: Progress) => void} [onProgress]
 * @property {(cost: {seconds: number, memory: number}) => void} [onFrame] The time that Python
 *   took over a frame, and the bytes that it holds.
 */

/**
 * All that one frame of a game is given.
 * @typedef {object} FrameInput
 * @property {number} delta_time
 * @property {import("./input.js").GameEvent[]} events
 * @property {number[]} finished_sounds
 */

/**
 * A game on a canvas. It hears the keyboard while the canvas has the focus; Tab always leaves.
 * @typedef {object} Game
 * @property {Promise<boolean>} started True at the first frame, false if it ended before one.
 * @property {Promise<Ending>} ended Never rejects.
 * @property {(key: string) => void} press A name in `arcade.key`, such as "LEFT" or "Z".
 * @property {(key: string) => void} release
 * @property {(muted: boolean) => void} mute
 * @property {() => void} stop
 */

export {};
