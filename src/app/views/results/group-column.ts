import { count } from '../../../report/format';

export const GROUP_COLUMN = { label: 'Group', value: (row: { group?: number }) => row.group!, format: count };
