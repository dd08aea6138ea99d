// The kinds of option that `parseArgs` takes.
export const TEXT = { type: 'string' } as const;
export const LIST = { type: 'string', multiple: true } as const;
export const FLAG = { type: 'boolean' } as const;
