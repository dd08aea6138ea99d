import { createContext } from 'svelte';

export type Save = (name: string, contents: string) => void;

/** The page provides it, since only the page knows whether the data are simulated. */
export const [useSave, provideSave] = createContext<Save>();

export function saveFile(name: string, contents: string | Blob): void {
  // Without a byte-order mark, Excel garbles ids that are not ASCII.
  const mark = name.endsWith('.csv') && /\P{ASCII}/u.test(String(contents)) ? '\ufeff' : '';
  const href = URL.createObjectURL(new Blob([mark, contents], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
