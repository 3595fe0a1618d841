// The names that Arcade gives to keys. This imports nothing, since a notebook's player holds it too.

/** Names in `arcade.key`, where they are not simply the browser's in capitals. @type {Record<string, string>} */
const KEYS = {
  NumpadEnter: "NUM_ENTER",
  ShiftLeft: "LSHIFT",
  ShiftRight: "RSHIFT",
  ControlLeft: "LCTRL",
  ControlRight: "RCTRL",
  AltLeft: "LALT",
  AltRight: "RALT",
  MetaLeft: "LCOMMAND",
  MetaRight: "RCOMMAND",
  Backquote: "GRAVE",
  Quote: "APOSTROPHE",
};

/**
 * A key is named by its place, so that WASD is the same four keys on every keyboard.
 * A rare key may get a name that `arcade.key` lacks.
 * @param {string} code Of a keyboard event.
 */
export function keyName(code) {
  const plain = code
    .replace(/^(Key|Arrow)/, "")
    .replace("Digit", "KEY_")
    .replace("Numpad", "NUM_");
  return KEYS[code] ?? plain.toUpperCase();
}
