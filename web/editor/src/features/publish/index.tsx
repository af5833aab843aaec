// The publish panel.

export function install(): void {}
