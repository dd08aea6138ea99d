import type { SavedEncoder } from './shapes/set-up';

/** As a fit's summary and the messages give it. */
export function nameOf(encoder: SavedEncoder): string {
  return encoder.kind === 'hub' ? encoder.id : encoder.kind === 'folder' ? encoder.label : 'none';
}
