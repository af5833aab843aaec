// The built-in features. Their order is that of tabs in a group, and of commands in a menu.

export const FEATURES: readonly (() => void)[] = [];
