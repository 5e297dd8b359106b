import type { Command } from 'commander';
import { diagnose } from '../core/language/diagnose.ts';
import { printMath } from '../core/language/math.ts';
import { parseLiteral } from '../core/language/parse.ts';
import { PREDICATE_NAMES, PREDICATES, signatureOf } from '../core/language/predicates.ts';
import { printLiteral } from '../core/language/print.ts';
import { readExchangeLines } from '../engine/datasets/formats/exchange/lines.ts';
import { printJson, printTable } from './output.ts';

export function addLanguageCommands(program: Command): void {
  program
    .command('predicates')
    .description('list the predicates of the literal language')
    .action(() =>
      printTable(
        ['predicate', 'meaning'],
        PREDICATE_NAMES.map((name) => [signatureOf(name), PREDICATES[name].meaning]),
      ),
    );

  program
    .command('check')
    .description('read the literals of a file in the exchange format: what each says, its faults and their fixes')
    .argument('<file>')
    .action(async (file: string) => {
      for await (const entry of readExchangeLines(file)) {
        if ('error' in entry) {
          printJson({ id: entry.id, error: `Line ${entry.line}: ${entry.error}` });
          continue;
        }
        const { problem, formalization } = entry.record;
        const keypoints = new Set(formalization.points.map((point) => point.name));
        const literals = formalization.literals.map(({ text }) => {
          const { term } = parseLiteral(text);
          return {
            text,
            literal: term && printLiteral(term),
            math: term && printMath(term).text,
            messages: diagnose(text, keypoints),
          };
        });
        printJson({ id: problem.id, literals });
      }
    });
}
