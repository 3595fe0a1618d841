// What the studio's four tools take and give. They know nothing of storage or of the running game.
// A page loads book.css and editors.css, and gives each tool an empty element that has a height.
//
//   pixel-editor.js   mountPixelEditor(element, PixelOptions): Promise<Tool>
//   png.js            blankPng(width, height): Promise<Bytes>
//   sound-maker.js    mountSoundMaker(element, SoundOptions): Tool
//   synth.js          wavFrom(numbers): Bytes, which throws if they are no sound's settings
//                     settingsOf(wav): number[] | undefined, only if they rebuild that very file
//                     PRESETS.Coin and others, for a new file: wavFrom(PRESETS.Coin)
//   gallery.js        mountGallery(element, GalleryOptions): Tool
//   catalog.js        loadCatalog(address of gallery.json): Promise<Catalog>
//   level-painter.js  mountLevelPainter(element, LevelOptions): Tool
//   levels.js         levelsIn(source): FoundLevel[], and legendIn(source): Record<string, string>
//                     platformerTiles(catalog): Promise<Tiles>
//   python-lines.js   pathIn(source, "assets/hero.png"): how that program would name the file
//
// A tool that cannot open what it is given says why in its element, and never calls `onChange`.
// No tool calls `onChange` before the student has changed something.

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

/**
 * @typedef {object} Tool
 * @property {() => Promise<void>} close Empties the element. Resolves after the last `onChange`.
 */

/**
 * @typedef {object} FileOptions
 * @property {string} name Such as "assets/hero.png".
 * @property {Bytes} bytes
 * @property {(bytes: Bytes) => void} onChange
 * @property {string} [path] Python for the file's path, from `pathIn`. By default, its name in quotes.
 * @property {(code: string) => void} [onInsert] Adds a button that hands over the lines that load it.
 */

/** @typedef {{name: string, hex: string}} Colour */
/** @typedef {FileOptions & {palette: Colour[]}} PixelOptions The palette is the catalog's. */
/** @typedef {FileOptions} SoundOptions */

/**
 * @typedef {object} Item A picture or a sound of the gallery.
 * @property {string} name "hit.wav" is the course's, and ":resources:sounds/hit1.wav" is Arcade's.
 * @property {string} file The site's file that holds it, from the folder of gallery.json.
 * @property {number} at Where it starts in that file.
 * @property {number} size In bytes.
 * @property {[number, number]} [pixels] A picture's width and height. A sound has none.
 */

/**
 * @typedef {object} Catalog What studio/gallery.py wrote.
 * @property {Colour[]} palette
 * @property {Item[]} items
 * @property {(item: Item) => Promise<Bytes>} read
 */

/**
 * @typedef {object} Choice
 * @property {string} code The line of Python that loads it.
 * @property {{name: string, bytes: Bytes}} [file] To copy into the game, such as "assets/hit.wav".
 */

/**
 * @typedef {object} GalleryOptions
 * @property {Catalog} catalog
 * @property {(choice: Choice) => void} onChoose
 * @property {(name: string) => string} [pathOf] Python for a file's path, from `pathIn`.
 */

/** @typedef {{name: string, start: number, end: number}} FoundLevel Its text is `source.slice(start, end)`. */

/**
 * @typedef {object} Tile
 * @property {ImageBitmap} sheet
 * @property {[number, number, number, number]} box Left, top, width and height.
 * @property {boolean} [hasEdges] It is the first of 16, one for each set of open sides.
 */
/** @typedef {Record<string, Tile>} Tiles */

/**
 * @typedef {object} LevelOptions
 * @property {string} text One line for each row. Blank lines round it, and its indent, are kept.
 * @property {Record<string, string>} legend What each symbol means. Empty space is ".", or else the first.
 * @property {Tiles} [tiles] A symbol that has no tile is shown as itself.
 * @property {(text: string) => void} onChange
 */

export {};
