// How models set their thinking apart, where a server leaves it in the reply. New models keep to the same few shapes.

const WORD =
  '(?:think(?:ing)?|thoughts?|reason(?:ing)?|analysis|scratch_?pad|reflection|(?:inner_)?monologue|思考|思维链)';
/** As in `<|begin_of_thought|>`, `<|START_THINKING|>` and `<|think_end|>`. DeepSeek's bars and low lines are wider. */
const token = (edge: string): string => `<[|｜]?(?:${edge}[_▁](?:of[_▁])?${WORD}|${WORD}[_▁]${edge})[|｜]?>`;

/** Tokens of a model's vocabulary, which mean nothing else wherever they stand. */
const TOKENS = {
  begin: [
    String.raw`<(?:\w+:)?think>|◁think▷|\[THINK\]|<[|｜]${WORD}[|｜]>`,
    token('(?:begin|start)'),
    // These are Gemma's, gpt-oss's, MedGemma's and Apertus's.
    String.raw`<\|channel>(?:thought)?|<\|channel\|>analysis(?:<\|message\|>)?|<unused94>(?:thought)?|<\|inner_prefix\|>`,
  ].join('|'),
  end: [
    String.raw`</(?:\w+:)?think>|◁/think▷|\[/THINK\]|<[|｜]/${WORD}[|｜]>`,
    token('(?:end|stop)'),
    String.raw`<channel\|>|(?:<\|end\|><\|start\|>assistant)?<\|channel\|>final<\|message\|>|<unused95>|<\|inner_suffix\|>`,
    String.raw`assistantfinal|\[BEGIN FINAL RESPONSE\]`,
  ].join('|'),
};
/** Tags and headings that a prompt may also ask for, or speak of. A server may leave only the name of gpt-oss's channel. */
const TAGS = {
  begin: String.raw`<${WORD}>(?!\**[:：])|\[(?:thinking|thought)\]|Here (?:is my thought process|are my reasoning steps):|^analysis(?=[a-z])`,
  end: String.raw`</${WORD}>|\[/${WORD}\]|Here is my response:`,
};

export const THINKING_BEGINS = new RegExp(`${TOKENS.begin}|${TAGS.begin}`, 'i');
export const THINKING_ENDS = new RegExp(`${TOKENS.end}|${TAGS.end}`, 'i');
export const THINKING_TOKEN_BEGINS = new RegExp(TOKENS.begin, 'i');
export const THINKING_TOKEN_ENDS = new RegExp(TOKENS.end, 'i');
