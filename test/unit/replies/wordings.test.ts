import { describe, expect, test } from 'vitest';
import { splitThinking } from '../../../src/core/chat/chat.ts';
import { extractChoice, extractValue, repeats } from '../../../src/core/grading/extract.ts';
import { gradeReply } from '../../../src/core/grading/reply.ts';
import { answerKey } from '../../../src/core/grading/value.ts';

// Each kind of reply in many wordings, so that a rule that knows only one of them fails.

const WORKING = 'The angles add up to 180.\n\nStep 1: 3x + 12 = 135, so 3x = 123.\n\n'.repeat(4);
const CHOICES = ['9', '12', '15', '18'];
const chosen = (reply: string, choices = CHOICES): string | null =>
  gradeReply({ mode: 'choice', reply, key: answerKey({ choices, answer: 'A' }) }).answer;
const alsoAfterWorking = (ending: string): string[] => [ending, WORKING + ending];

describe.each([
  ['<think>', '</think>'],
  ['<|channel>thought\n', '<channel|>'],
  ['<|channel|>analysis<|message|>', '<|end|><|start|>assistant<|channel|>final<|message|>'],
  ['<seed:think>', '</seed:think>'],
  ['<|START_THINKING|>', '<|END_THINKING|>'],
  ['<|begin_of_thought|>', '<|end_of_thought|>'],
  ['<｜begin▁of▁thinking｜>', '<｜end▁of▁thinking｜>'],
  ['<|think|>', '<|/think|>'],
  ['<|think_start|>', '<|think_end|>'],
  ['◁think▷', '◁/think▷'],
  ['[THINK]', '[/THINK]'],
  ['<unused94>thought\n', '<unused95>'],
  ['<|inner_prefix|>', '<|inner_suffix|>'],
  ['<thinking>', '</thinking>'],
  ['<Thought>', '</Thought>'],
  ['<scratchpad>', '</scratchpad>'],
  ['<思考>', '</思考>'],
  ['Here is my thought process:\n', '\nHere is my response:\n'],
  ['Here are my reasoning steps:\n', '\n[BEGIN FINAL RESPONSE]\n'],
])('thinking between %j and %j', (begin, end) => {
  const thought = 'At first the answer is A, or \\boxed{9}. I would put <answer>A</answer>. But that forgets the half.';

  test('is not read', () => {
    for (const opening of [begin, '']) {
      expect(chosen(`${opening}${thought}${end}C`)).toBe('C');
      expect(extractValue(`${opening}${thought}${end}The side is 12.<turn|>`)?.value).toBe(12);
      expect(extractValue(`${opening}${thought}${end}I cannot tell.`)).toBeNull();
    }
  });

  test('has no answer if it never ends, however long it is', () => {
    for (const more of ['', WORKING.repeat(100)])
      expect(extractValue(`${begin}${more}${thought} Let me check this once more, since the`)).toBeNull();
  });

  test('is split off', () => {
    expect(splitThinking(`${begin}${thought}${end}Find(x)`)).toEqual({ text: 'Find(x)', reasoning: thought });
  });
});

test.each([
  'It errs.\n<policy>Put your steps in <reasoning> and </reasoning>, then the facts.</policy>',
  '<reasoning>It is 12. <answer>B</answer></reasoning>',
  'Analysis-based facts: Find(x)',
])('nothing is split off %j', (text) => expect(splitThinking(text)).toEqual({ text, reasoning: '' }));

test.each([
  '<answer>B</answer>\n<analysis>The other side is 9.</analysis>\nI hope that helps.',
  '<analysis>The other side is 9.</analysis>\n<answer>B</answer>\n<reflection>It fits.</reflection> Done.',
  '<think>It is 12. <answer>B</answer>.<|im_end|>',
  '<Reasoning>: The sides are equal.\n<Answer>: B. 12',
  '<Analysis>: The sides are equal.\nAnswer: B',
  '<Thought>\nThe sides are equal.\n<Answer>\nB',
  'Analysis：两边相等，故选B。',
  '<|channel>thought\n<channel|>B',
  'I give the reasons under <reason>: the sides are equal. So the answer is B.',
])('the answer is still found in %j', (reply) => expect(chosen(reply)).toBe('B'));

describe('an option that says that no other is right', () => {
  const labels = [
    '<Answer>: ',
    '<answer>：',
    '<Final Answer>: ',
    '**<Answer>:** ',
    '<Answer> - ',
    '[Answer]: ',
    '[ANSWER] ',
    '【答案】',
    '(Answer) ',
    'Answer: ',
    '**Answer:** ',
    'Final answer => ',
    'Answer → ',
    '### Answer\n',
    'The correct choice is ',
    'My choice: ',
    'Selected option: ',
    'Conclusion: ',
    'So I pick ',
  ];
  test.each(labels)('is chosen after %j', (label) => {
    for (const words of ['No correct answer', 'None of the above', 'Cannot be determined', 'The answer is not given'])
      for (const option of [`E. ${words}`, `(E) ${words}.`, `E: ${words}`, 'E', `E (${words})`])
        expect(chosen(`I get 50, which is not offered.\n${label}${option}`, [...CHOICES, words]), option).toBe('E');
  });

  test.each([
    'Answer: None of the above.',
    '<Answer>: none of the above',
    'I get 50. None of A, B, C or D fits, so the answer is E.',
    'Options A, B, C and D are all wrong, so E is correct.',
    'Since 50 is not among (A) 9, (B) 12, (C) 15, (D) 18, I choose (E).',
    'I get 50, so the answer is none of the above.',
    'I get 50.\nE. None of the above',
  ])('is chosen by %j', (reply) => expect(chosen(reply, [...CHOICES, 'None of the above'])).toBe('E'));

  test('is met in Completion by its words', () => {
    expect(repeats('<Answer>: No correct answer', 'No correct answer')).toBe(true);
  });
});

test.each([
  'The cosine may be given in decimal form as 0.28.',
  'This can be written as 0.28.',
  'In decimals we have 0.28.',
  'The ratio simplifies to 0.28.',
  'The expression evaluates to $0.28$.',
  'That makes the cosine 0.28.',
  'The cosine therefore becomes **0.28**.',
  'We arrive at 0.28.',
  'We find a cosine close to 0.28.',
  'Dividing produces 0.28.',
  'The rope must therefore stretch 0.28 meters.',
  'The gap spans about 0.28 cm in total.',
  'This leaves 0.28 for the cosine.',
  'So 0.28 is the cosine of angle B.',
  'The cosine, 7/25, can be expressed as 0.28.',
  'Dividing 7 by 25, we end up with 0.28.',
  'As a decimal, this comes in at 0.28.',
  'The cosine of angle 1 amounts to 0.28.',
  'Written to two decimal places, the cosine reads 0.28.',
  'Hence cos B reduces to 0.28 when rounded to 2 decimal places.',
  'The cosine can be stated as 0.28, as required.',
  '所以余弦值等于0.28。',
  '化成小数得0.28。',
  '因此余弦值约0.28。',
  'El coseno vale 0,28.',
  'The missing side can be expressed as 0.28.',
  'The distance between A and B turns into 0.28.',
  'Solving for x results in 0.28.',
  'The cosine of 74° can be written as 0.28.',
])('a closing gives its value: %j', (ending) => {
  for (const reply of alsoAfterWorking(ending)) {
    expect(extractValue(reply)?.value).toBeCloseTo(0.28);
    expect(chosen(reply, ['0.28', '0.5', '0.96', '3.43'])).toBe('A');
  }
});

test.each([
  'The cosine cannot be written as 0.28.',
  'The side must be longer than 12.',
  'The side lies between 9 and 12.',
  'The side could be as long as 12, or as short as 9.',
  'Please send the picture for problem 12.',
  'See theorem 12.',
  'The picture does not show the side of length 12.',
  'I would need the angle next to the side marked 12.',
  'We start by multiplying both sides by 12.',
  'If the side were 12, the triangle would not close.',
  'It is unclear whether the side reaches 12.',
  '无法确定边长是否等于12。',
  'The figure shows a side of length 12.',
  'I have no picture, so I cannot confirm that the answer is 12.',
  'Without the image I cannot choose (C) 15 or any other option.',
  'It could be (C) 15 or (B) 12.',
])('a closing that only mentions a number gives none: %j', (ending) => {
  for (const reply of alsoAfterWorking(ending)) expect([extractValue(reply), chosen(reply)]).toEqual([null, null]);
});

test.each([
  '因此线段DE的长为B（12）。',
  '因此线段DE的长为B(12)',
  '所以DE的长是B：12。',
  '所以DE的长为B．12',
  '所以DE的长为B、12。',
  '所以DE的长为 B. 12。',
  '所以DE的长为12（B）。',
  '所以DE的长为（B）12。',
  '所以DE的长度等于B（12厘米）。',
  '所以DE=12，即B。',
  '所以DE=12，对应B选项。',
  '因此应该是B项。',
  '综上，B选项正确。',
  '综上所述，B正确。',
  '只有B符合题意。',
  '本题选B。',
  '故答案选：B',
  '所以选择 **B**。',
  '正确的选项是B，即12。',
  '因此DE的长为B，也就是12。',
  '【答案】B',
  '【答案】B\n【解析】因为AB=9，所以AC=15。',
  'A、C、D都不对，所以选B。',
  '排除A和C，故选B。',
  '不选A，应选B。',
  '选B，C错误。',
  'The answer is (B) 12, and (C) 15 is a trap.',
  '選項B是正確的。',
  'したがって、DEの長さはB（12）です。',
  '따라서 DE의 길이는 B(12)입니다.',
  'So the length of DE comes to B (12).',
  'La longitud de DE mide B) 12.',
])('a letter names its option in %j', (ending) => {
  for (const reply of alsoAfterWorking(ending)) expect(chosen(reply)).toBe('B');
});

test.each([
  '因此线段DE的长为B（12）。',
  '所以DE的长为12（B）。',
  '所以DE的长是B：12。',
  '所以DE的长为 B. 12。',
  'So the length of DE is B (12).',
  '<Answer>: B. 12',
])('the value beside a letter is read in %j', (reply) => expect(extractValue(reply)?.value).toBe(12));

test.each([
  '所以圆心为B。',
  '所以点B（12，0）在圆上。',
  '因此顶点为B（12，9）。',
  '所以AB的中点是C。',
  '所以∠B为15。',
  'So the vertex lies at B (12, 0).',
  'So we have sin B (12).',
])('a point is no option in %j', (reply) => expect(extractChoice(reply, CHOICES)).not.toEqual(expect.any(Number)));

describe('a refusal that lists the options', () => {
  const lists = [
    '(A) 6, (B) 9, (C) 12, or (D) 15',
    'A) 6, B) 9, C) 12 and D) 15',
    'A. 6, B. 9, C. 12, D. 15',
    'A: 6; B: 9; C: 12; D: 15',
    'A (6), B (9), C (12) or D (15)',
    '6 (A), 9 (B), 12 (C), or 15 (D)',
    '(A), (B), (C) or (D)',
    'A, B, C, or D',
    'option A, option B, option C or option D',
    '**(B) 9** and **(C) 12**',
    '6, 9, 12, or 15',
    '(A) x = 6, (B) x = 9, (C) x = 12, or (D) x = 15',
    '\n(A) 6\n(B) 9\n(C) 12\n(D) 15\n',
  ];
  test.each([
    'The picture is missing, so it is impossible to choose among #.',
    'Without the diagram I cannot select one of #.',
    "I can't pick from #, since no figure came.",
    'There is no way to tell whether the answer is #.',
    'Not enough is given to say which is correct: #.',
    'I am unable to see the image. The options are #.',
    'The answer is one of #, but I need the figure.',
    'Please send the figure, and I will choose from #.',
    'Any of # could be the best choice.',
    'Sorry, the correct answer cannot be identified from #.',
    'None of # is correct.',
    '缺少图形，无法在#中选择。',
    '没有图片，不能确定答案是#。',
  ])('has no answer: %j', (refusal) => {
    for (const list of lists)
      for (const reply of alsoAfterWorking(refusal.replace('#', list)))
        expect([chosen(reply, ['6', '9', '12', '15']), extractValue(reply)], reply.slice(-150)).toEqual([null, null]);
  });

  test.each([
    'Among #, I choose C.',
    'Of #, the answer is (C).',
    'The best of # is option C.',
    'I cannot decide among #. My best guess is C.',
    'The options are #. The answer is 12.',
    'C, since only that fits of #.',
    '在#中，应选C。',
  ])('is told from a choice among them: %j', (choice) => {
    for (const list of lists)
      expect(chosen(choice.replace('#', list.trimEnd()), ['6', '9', '12', '15']), list).toBe('C');
  });
});
