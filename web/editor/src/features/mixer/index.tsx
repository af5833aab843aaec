// The mixer panel.

export function install(): void {}
