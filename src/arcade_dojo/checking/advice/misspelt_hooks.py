"""The methods that Arcade calls on a View or a Window, and which of them a misspelt name means."""

EVERYDAY_HOOKS = (
    "on_draw",
    "on_update",
    "on_fixed_update",
    "on_key_press",
    "on_key_release",
    "on_mouse_motion",
    "on_mouse_press",
    "on_mouse_release",
    "on_mouse_drag",
    "on_mouse_scroll",
    "on_mouse_enter",
    "on_mouse_leave",
    "on_show_view",
    "on_hide_view",
)
# Without its `on_`, each of these is a fair name for a method of your own.
OTHER_HOOKS = (
    "on_resize",
    "on_close",
    "on_activate",
    "on_deactivate",
    "on_show",
    "on_hide",
    "on_move",
    "on_expose",
    "on_refresh",
    "on_scale",
    "on_text",
    "on_text_motion",
    "on_text_motion_select",
    "on_file_drop",
    "on_file_drag",
    "on_file_drag_enter",
    "on_file_drag_exit",
    "on_context_lost",
    "on_context_state_lost",
)
HOOKS = EVERYDAY_HOOKS + OTHER_HOOKS

# What other libraries call them.
SYNONYMS = {
    "onkeydown": "on_key_press",
    "onkeyup": "on_key_release",
    "onmousedown": "on_mouse_press",
    "onmouseclick": "on_mouse_press",
    "onmouseup": "on_mouse_release",
    "onmousemove": "on_mouse_motion",
}
LONG_NAME = 10  # letters. A name this long may be two typos from a hook, and a shorter one only one


def hook_meant_by(name: str) -> str | None:
    """Return the hook that this name is a small slip away from, unless it is one itself."""
    if name in HOOKS:
        return None
    letters = _letters(name)
    for hook in EVERYDAY_HOOKS:
        if f"on{letters}" == _letters(hook):
            return hook
    allowed = 2 if len(letters) >= LONG_NAME else 1
    near = [hook for hook in HOOKS if abs(len(_letters(hook)) - len(letters)) <= allowed]
    for typos in range(allowed + 1):
        for hook in near:
            if _within(letters, _letters(hook), typos):
                return hook
    return SYNONYMS.get(letters)


def _letters(name: str) -> str:
    return name.lower().replace("_", "")


def _within(a: str, b: str, typos: int) -> bool:
    """A typo is a letter added, dropped or changed, or two neighbours exchanged."""
    while a and b and a[0] == b[0]:
        a, b = a[1:], b[1:]
    if a == b or typos == 0:
        return a == b
    rests = [(a[1:], b), (a, b[1:]), (a[1:], b[1:])]
    if a[:2] == b[:2][::-1]:
        rests.append((a[2:], b[2:]))
    return any(_within(*rest, typos - 1) for rest in rests)
