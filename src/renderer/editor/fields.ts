/** The ids of fields that a command puts the cursor in. */
export const FIELDS = {
  search: 'search',
  selection: 'selection',
  name: 'keypoint-name',
  x: 'keypoint-x',
  comment: 'comment',
};

export function focusField(field: keyof typeof FIELDS): boolean {
  const element = document.getElementById(FIELDS[field]);
  element?.focus();
  return element !== null;
}
