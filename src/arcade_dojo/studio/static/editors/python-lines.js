// The lines of Python that load a picture or a sound. They are right on Arcade 3.3 and 4.

export const FRAME_TIME = 125; // milliseconds

// Python's keywords, and the names that these lines and most games already use.
const TAKEN = new Set(
  `and as assert async await break class continue def del elif else except finally for from global if import in is
  lambda nonlocal not or pass raise return try while with yield arcade asset math random time self sheet frames`.split(/\s+/),
);

/** How this program would name one of its files. @param {string} source @param {string} name */
export function pathIn(source, name) {
  const inAssets = name.startsWith("assets/") && JSON.stringify(name.slice("assets/".length));
  if (inAssets && /^ASSETS\s*[:=]/m.test(source)) return `ASSETS / ${inAssets}`;
  if (inAssets && /^from \S+ import .*\basset\b/m.test(source)) return `asset(${inAssets})`;
  return JSON.stringify(name);
}

/** @param {string} name @param {string} kind */
function variable(name, kind) {
  const stem = name.replace(/^.*[/:]|\.\w+$/g, "").replace(/([a-z])([A-Z])/g, "$1_$2").toLowerCase();
  const plain = stem.replace(/[^a-z0-9]+/g, "_").replace(/^_|_$/g, "");
  if (!plain) return kind;
  if (/^\d/.test(plain)) return `${kind}_${plain}`;
  return TAKEN.has(plain) || (kind === "sound" && !plain.endsWith(kind)) ? `${plain}_${kind}` : plain;
}

/** @param {string} name */
export const soundLine = (name, path = JSON.stringify(name)) => `${variable(name, "sound")} = arcade.load_sound(${path})`;

/** @param {string} name */
export const spriteLine = (name, path = JSON.stringify(name)) => `${variable(name, "sprite")} = arcade.Sprite(${path})`;

/**
 * @param {string} name
 * @param {{width: number, height: number, columns: number, rows: number, row: number}} frames
 */
export function animationLines(name, { width, height, columns, rows, row }, path = JSON.stringify(name)) {
  const sprite = variable(name, "sprite");
  return [
    `sheet = arcade.load_spritesheet(${path})`,
    `frames = sheet.get_texture_grid((${width}, ${height}), columns=${columns}, count=${columns * rows})`,
    ...(rows > 1 ? [`frames = frames[${row * columns}:${(row + 1) * columns}]  # row ${row} of the sheet`] : []),
    `keyframes = [arcade.TextureKeyframe(frame, ${FRAME_TIME}) for frame in frames]`,
    `${sprite} = arcade.TextureAnimationSprite(animation=arcade.TextureAnimation(keyframes))`,
    "# In on_update, call this sprite's update_animation(delta_time).",
  ].join("\n");
}
