/** The page defines these for its light and dark themes. */
export const COLOURS = {
  main: 'var(--accent)',
  contrast: 'var(--contrast)',
  ink: 'var(--ink)',
  muted: 'var(--muted)',
  rule: 'var(--line-strong)',
};

export const FRAME = {
  marginLeft: 46,
  marginBottom: 40,
  marginTop: 28,
  style: { fontSize: '12px', fontFamily: 'inherit' },
};
