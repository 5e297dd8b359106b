import { parseEntries } from '../../solver/reading/entries.ts';

const MOST_LITERALS = 400;
const LONGEST_LINE = 20_000;
/** An apostrophe may be a prime, so a single quote ends a literal only after its bracket. */
const QUOTED = /"((?:[^"\\\n]|\\.)*)"|'([A-Za-z]{3,}\([^\n"]{0,2000}?\))'/g;
const STARTS_A_CALL = /^[A-Za-z]{3,}\(/;
const GOAL = /^(?:find|determine|prove)\(/i;
const LITERALS_KEY = /["']literals["']\s*:\s*\[/g;
/** Such as `**Goal:**` or `"diagram":`. */
const LABEL = /^[{*_"']*[A-Za-z][\w ]{0,40}[*_"']*:[*_]*\s*/;
/** Words that introduce a list as given up, and words that introduce it as the answer. The last one decides. */
const STANDING =
  /\b(?:(remov|delet|dropp|previous|old\b|original(?! (?:fig|dia|pic|ima|que|pro))|incorrect|wrong|before\b)|new\b|correct|final|updat|revis|fixed|after\b|now\b|result|remain|here\b)/gi;

/** A list of literals, with the line of prose that introduces it. */
interface Section {
  lead: string;
  literals: string[];
}

/**
 * The literals that a reply gives as its answer, without those that it only quotes: JSON, cut off or not, or lists among
 * prose, bullets and fences. A server may ignore the format that was asked for. What begins like a literal is kept even
 * if malformed, for validation to report.
 */
export function readLiterals(reply: string): string[] {
  const object = answerObjectIn(reply);
  const literals = object === undefined ? latestVersion(sectionsOf(reply)) : literalsOfObject(object);
  return [...new Set(literals)].slice(0, MOST_LITERALS);
}

/** The solver cannot read it, even with an obvious mending. */
export function isMalformed(literal: string): boolean {
  return parseEntries([literal], []).unreadable.length > 0;
}

/** The text of the last object that has a list of literals, and that the reply does not give up. */
export function answerObjectIn(reply: string): string | undefined {
  const keys = [...reply.matchAll(LITERALS_KEY)].slice(-8);
  const objects = keys.map(({ index }) => {
    const from = edgeOfObject(reply, index, -1);
    const lead =
      reply
        .slice(0, from)
        .replace(/```\w*\s*$/, '')
        .trimEnd()
        .split('\n')
        .at(-1) ?? '';
    return { lead, text: reply.slice(from, edgeOfObject(reply, index, 1) + 1) };
  });
  return standing(objects.filter(({ text }) => literalsOfObject(text).length > 0)).at(-1)?.text;
}

/** The place of the brace that encloses `index` on one side, or the end of the text. */
function edgeOfObject(text: string, index: number, step: 1 | -1): number {
  let at = index;
  for (let depth = 1; text[at + step] !== undefined && depth > 0; ) {
    at += step;
    depth += step * (Number(text[at] === '{') - Number(text[at] === '}'));
  }
  return at;
}

function literalsOfObject(object: string): string[] {
  const rest = object.slice(object.search(LITERALS_KEY));
  const end = rest.replace(QUOTED, (quoted) => ' '.repeat(quoted.length)).indexOf(']');
  const list = rest.slice(rest.indexOf('[') + 1, end < 0 ? undefined : end);
  return list.includes('"') ? quotedIn(list) : list.split('\n').flatMap(literalsOnLine);
}

/** Those that are not introduced as given up, or all if that leaves none. */
function standing<Part extends { lead: string }>(parts: Part[]): Part[] {
  const kept = parts.filter(({ lead }) => [...lead.matchAll(STANDING)].at(-1)?.[1] === undefined);
  return kept.length > 0 ? kept : parts;
}

function sectionsOf(reply: string): Section[] {
  const sections: Section[] = [{ lead: '', literals: [] }];
  for (const whole of reply.split('\n')) {
    const line = whole
      .slice(0, LONGEST_LINE)
      .trim()
      .replace(/^(?:[-*•]|\d+[.)])\s+/, '');
    const label = LABEL.exec(line);
    const literals = literalsOnLine(line.slice(label?.[0].length));
    const last = sections.at(-1) as Section;
    if (literals.length > 0 && label) sections.push({ lead: label[0], literals });
    else if (literals.length > 0) last.literals.push(...literals);
    else if (line.startsWith('```') && last.literals.length > 0) sections.push({ lead: '', literals });
    else if (!line.startsWith('```') && /\p{L}/u.test(line)) sections.push({ lead: line, literals });
  }
  return sections.filter(({ literals }) => literals.length > 0);
}

/** Lists are parts of one formalization, unless several have a goal among their givens. Then they are versions of it. */
function latestVersion(sections: Section[]): string[] {
  const kept = standing(sections);
  const goals = kept.flatMap(({ literals }, index) => (literals.some((text) => GOAL.test(text)) ? [index] : []));
  const latest = kept.slice((goals.at(-2) ?? -1) + 1).flatMap(({ literals }) => literals);
  return latest.every((text) => GOAL.test(text)) ? kept.flatMap(({ literals }) => literals) : latest;
}

/** Not JSON.parse: models write `\frac` with one backslash, which JSON reads as a form feed. */
function quotedIn(text: string): string[] {
  const unescaped = (quoted: string): string =>
    quoted.replace(/\\(?:u([\da-fA-F]{4})|(n(?=[A-Z]))|(["\\/]))/g, (_, code?: string, newline?: string, sign = '') =>
      code ? String.fromCharCode(Number.parseInt(code, 16)) : newline ? ';' : sign,
    );
  return [...text.matchAll(QUOTED)].flatMap(([, double, single]) => callsAtStart(unescaped(double ?? single ?? '')));
}

function literalsOnLine(line: string): string[] {
  const bare = line.trim().replace(/^[[{\s`*]+/, '');
  const quoted = /^["']/.test(bare) ? quotedIn(bare) : [];
  return quoted.length > 0 ? quoted : callsAtStart(bare.replace(/^"/, ''));
}

/** The literals with which a text begins. A remark after them is left out. */
function callsAtStart(text: string): string[] {
  const calls: string[] = [];
  let rest = text.trim();
  while (STARTS_A_CALL.test(rest) && calls.length < MOST_LITERALS) {
    let depth = 0;
    const closing = [...rest.matchAll(/[()]/g)].find(([sign]) => {
      depth += sign === '(' ? 1 : -1;
      return depth === 0;
    });
    const end = closing ? closing.index + 1 : rest.length;
    // What goes on with a bracket or an operator is a malformed literal, and cutting it would change what it says.
    const goesOn = /^\s*(?:[)=+^<>]|\/(?!\/)|[-*]\s*(?:\d|[A-Za-z]+\())|^,[^A-Za-z]*\)/.test(rest.slice(end));
    calls.push(goesOn ? rest.replace(/[`"*,;.]+$/, '') : rest.slice(0, end));
    rest = goesOn ? '' : rest.slice(end).replace(/^[\s`"*,;]+/, '');
  }
  return calls;
}
