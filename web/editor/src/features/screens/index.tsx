// The screens panel.

export function install(): void {}
