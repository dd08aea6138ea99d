import writeXlsxFile from 'write-excel-file/node';

/** `sheets` maps titles to rows. A string that is a plain number is stored as a number, as a spreadsheet would. */
export function workbookOf(sheets) {
  const stored = (cell) => {
    if (cell === '') return null;
    if (cell === 'TRUE' || cell === 'FALSE') return cell === 'TRUE';
    return typeof cell === 'string' && String(Number(cell)) === cell ? Number(cell) : cell;
  };
  return writeXlsxFile(
    Object.entries(sheets).map(([sheet, rows]) => ({ sheet, data: rows.map((cells) => cells.map(stored)) })),
  ).toBuffer();
}
