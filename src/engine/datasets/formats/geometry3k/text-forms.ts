/**
 * Brings `text_logic_form` in line with an edit to `dissolved_text_logic_form`. It has `$` for what only the diagram
 * knows, so an entry stays for as long as some literal still spells it out.
 */
export function updatedTextForms(forms: string[], before: string[], after: string[]): string[] {
  const kept = forms.filter(
    (form) => after.some((literal) => spellsOut(literal, form)) || !before.some((literal) => spellsOut(literal, form)),
  );
  const added = after.filter((literal) => !before.includes(literal) && !kept.some((form) => spellsOut(literal, form)));
  const place = (form: string): number => after.findIndex((literal) => spellsOut(literal, form));
  const isGoal = (form: string): boolean => /^\s*Find\(/.test(form);
  // The text's own goal may be put differently from the dissolved one, and there can be only one.
  const all = [...(added.some(isGoal) ? kept.filter((form) => !isGoal(form) || place(form) >= 0) : kept), ...added];
  // Inter-GPS takes the last entry for the goal.
  return all.sort((a, b) => Number(isGoal(a)) - Number(isGoal(b)) || place(a) - place(b));
}

function spellsOut(literal: string, form: string): boolean {
  const written = literal.replace(/\s/g, '');
  const [first = '', ...pieces] = form.replace(/\s/g, '').split(/\$\d*/);
  if (!written.startsWith(first)) return false;
  let at = first.length;
  for (const piece of pieces) {
    // A `$` stands for the rest of an argument list.
    const end = piece === '' ? written.length : written.indexOf(piece, at);
    if (end < 0) return false;
    at = end + piece.length;
  }
  return at === written.length;
}
