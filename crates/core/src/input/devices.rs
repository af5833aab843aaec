//! The names of the controls that an action can be bound to.

/// Keys go by their place on the keyboard (`KeyboardEvent.code`), whatever its layout.
const KEYS: &str = "Space Enter Escape Tab Backspace Delete Insert Home End PageUp PageDown \
    ArrowUp ArrowDown ArrowLeft ArrowRight ShiftLeft ShiftRight ControlLeft ControlRight AltLeft \
    AltRight CapsLock Minus Equal BracketLeft BracketRight Backslash Semicolon Quote Backquote \
    Comma Period Slash NumpadEnter NumpadAdd NumpadSubtract NumpadMultiply NumpadDivide \
    NumpadDecimal";

const OTHERS: &str = "MouseLeft MouseMiddle MouseRight GamepadA GamepadB GamepadX GamepadY \
    GamepadLeftBumper GamepadRightBumper GamepadLeftTrigger GamepadRightTrigger GamepadSelect \
    GamepadStart GamepadLeftStickPress GamepadRightStickPress GamepadUp GamepadDown GamepadLeft \
    GamepadRight GamepadLeftStick GamepadRightStick TouchStick TouchTap";

/// What the mouse and fingers do alike. They need a mouse that is not captured.
const POINTING: [&str; 6] =
    [POINTER_PRESS, "Tap", "SwipeUp", "SwipeDown", "SwipeLeft", "SwipeRight"];
pub(super) const POINTER_PRESS: &str = "PointerPress";

/// Controls that report movement, in pixels, and have no position to rest in.
const RELATIVE: [&str; 3] = ["MouseMove", "MouseWheel", "TouchDrag"];

/// Every control's name.
pub(super) fn all() -> Vec<String> {
    let listed = KEYS.split_whitespace().chain(OTHERS.split_whitespace()).chain(RELATIVE);
    (listed.chain(POINTING).map(str::to_owned))
        .chain(('A'..='Z').map(|letter| format!("Key{letter}")))
        .chain((0..10).flat_map(|digit| [format!("Digit{digit}"), format!("Numpad{digit}")]))
        .chain((1..=12).map(|number| format!("F{number}")))
        .collect()
}

pub(super) fn is_pointing(control: &str) -> bool {
    POINTING.contains(&control)
}

pub(super) fn is_relative(control: &str) -> bool {
    RELATIVE.contains(&control)
}

/// Whether a control is a physical stick, which never rests at exactly zero.
pub(super) fn drifts(control: &str) -> bool {
    matches!(control, "GamepadLeftStick" | "GamepadRightStick")
}
