/** Tells whether an encoder's folder holds the same files, without reading them. */
export function folderStamp(files: Record<string, { size: number; lastModified: number }>): string {
  return JSON.stringify(Object.entries(files).map(([path, { size, lastModified }]) => [path, size, lastModified]));
}
