import type { Host } from '../jobs/schedule';
import type { SavedRun } from '../project/shapes/set-up';

/** A host that also notes what the page shows of a finished run: its notes, loss curves and searches. */
export function recording(host: Host): { host: Host } & Pick<SavedRun, 'fits' | 'notes'> {
  const [fits, notes]: [SavedRun['fits'], string[]] = [[], []];
  const onProgress: Host['onProgress'] = (event) => {
    host.onProgress(event);
    if ('note' in event) {
      if (!notes.includes(event.note)) notes.push(event.note);
    } else if ('plan' in event)
      fits.push(...event.plan.fits.map((name) => ({ name, status: 'Done', done: 1, epochs: [] })));
    else if ('search' in event) fits[event.fit].search = event.search;
    else if ('progress' in event && event.progress.epoch) fits[event.fit].epochs.push(event.progress.epoch);
  };
  return { host: { ...host, onProgress }, fits, notes };
}
