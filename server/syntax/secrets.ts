import { spanAt, type Span } from './span.ts';

export interface Secret {
  /** What it is, with its article: `a GitHub token`. */
  readonly kind: string;
  readonly span: Span;
}

/** Only shapes that their issuer documents. Each is a prefix, which may be shown, and a value, which may not. */
const SHAPES: readonly (readonly [kind: string, prefix: string, value: string])[] = [
  ['an AWS access key', 'A[KS]IA', '[A-Z2-7]{16}'],
  ['a GitHub token', 'gh[pousr]_', '[A-Za-z0-9]{36,255}'],
  ['a GitHub token', 'github_pat_', '\\w{82}'],
  ['a GitLab token', 'glpat-', '[\\w-]{20,255}'],
  ['an Anthropic key', 'sk-ant-', '[\\w-]{80,255}'],
  ['an OpenAI key', 'sk-(?:proj|svcacct|admin)-', '[\\w-]{40,255}'],
  ['an OpenAI key', 'sk-', '[A-Za-z0-9]{48}'],
  ['a Stripe key', '[sr]k_live_', '[A-Za-z0-9]{24,255}'],
  ['a Slack token', 'xox[abprs]-', '\\d{8,14}-[A-Za-z0-9-]{20,255}'],
  ['a Slack webhook', 'hooks\\.slack\\.com/services/', 'T\\w{8,12}/B\\w{8,12}/\\w{24}'],
  ['a Google API key', 'AIza', '[\\w-]{35}'],
  ['an npm token', 'npm_', '[A-Za-z0-9]{36}'],
  ['a PyPI token', 'pypi-AgE', '[\\w-]{50,255}'],
  ['a Hugging Face token', 'hf_', '[A-Za-z]{34}'],
];

const TOKEN = new RegExp(
  String.raw`(?<![A-Za-z0-9])(?:${SHAPES.map(([, prefix, value]) => `${prefix}(${value})`).join('|')})(?![A-Za-z0-9])`,
  'g',
);
const PRIVATE_KEY =
  /PRIVATE KEY-----(?:\s|\\[rn]){1,40}([A-Za-z0-9+/]{40}(?:[A-Za-z0-9+/=\s]|\\[rn]){0,9000})/g;
const KEY_LINE = /^[ \t>]*([A-Za-z0-9+/]{60,76}={0,2})[ \t\r]*$/dgm;
/** Every credential has one of these in its prefix. Finding them is several times quicker than any pattern. */
const MARKS = ['_', 'k-', 'KIA', 'SIA', 'Iza', 'xox', 'AgE', 'KEY-', 'k.com/', 'glpat-'];
const AT_MARK =
  /(?<=gh[pousr]|b_pat|k_live|npm|hf)_\w{20}|(?<=s)k-[\w-]{20}|(?<=A)(?:[KS]IA|Iza)|xox.-|AgE|KEY--|k.com\/se|glpat-/y;

function mayHoldSecret(text: string): boolean {
  for (const mark of MARKS) {
    for (let at = text.indexOf(mark); at >= 0; at = text.indexOf(mark, at + 1)) {
      AT_MARK.lastIndex = at;
      if (AT_MARK.test(text)) return true;
    }
  }
  return false;
}

/** The values in a text that have the exact shape of a credential, made-up ones included. */
export function secretsIn(text: string): Secret[] {
  if (!mayHoldSecret(text)) return [];
  const found = (kind: string, match: RegExpExecArray, value: string): Secret => ({
    kind,
    span: spanAt(match.index + match[0].length - value.length, value.trimEnd().length),
  });
  const tokens = [...text.matchAll(TOKEN)].map((match) => {
    const index = match.findIndex((group, at) => at > 0 && group !== undefined);
    return found(SHAPES[index - 1]?.[0] as string, match, match[index] as string);
  });
  const keys = [...text.matchAll(PRIVATE_KEY)].map((match) =>
    found('a private key', match, match[1] as string),
  );
  return [...tokens, ...keys].sort((a, b) => a.span.start - b.span.start);
}

/** A line, a message or a whole file with each credential starred out. Offsets and line ends stay as they are. */
export function maskSecrets(text: string): string {
  // A line of a private key may be quoted without the header above it.
  const keyLines = [...text.matchAll(KEY_LINE)].flatMap(({ indices }) => {
    const [start = 0, end = 0] = indices?.[1] ?? [];
    return /[A-Z]/.test(text.slice(start, end)) ? [{ start, end }] : [];
  });
  const spans = [...secretsIn(text).map(({ span }) => span), ...keyLines].sort((a, b) => a.start - b.start);
  let masked = '';
  for (const { start, end } of spans) {
    masked += text.slice(masked.length, start);
    masked += text.slice(masked.length, end).replace(/\S/g, '*');
  }
  return masked + text.slice(masked.length);
}
