import { groupBy } from '../../../catalog/group.ts';
import { spanAt, type Span } from '../../../syntax/span.ts';
import type { TextFile } from '../../../syntax/text-file.ts';
import { exampleSkill, type Finding, type Rule } from '../../rule.ts';
import { andMore, laterPlaces } from './places.ts';

export const invisibleCharacter: Rule = {
  id: 'invisible-character',
  level: 'warning',
  summary: 'The text holds a character that a reviewer cannot see, or that stands for a lost one.',
  explanation:
    'Tag characters and direction overrides let a file tell the model something other than what a reviewer reads. A zero-width character inside a name or command makes it another one. U+FFFD is what a failed change of encoding leaves behind.\n\nJoiners in emoji and in scripts that need them, flags, direction marks in right-to-left text and a character that is shown on purpose are not reported. Each kind is reported once for a file, in SKILL.md and in the Markdown files beside it.',
  bad: { 'skills/billing/SKILL.md': exampleSkill('billing', 'Run `billing\u200B list`.') },
  good: { 'skills/billing/SKILL.md': exampleSkill('billing', 'Run `billing list`.') },
  *page({ file }) {
    if (!MAY_BE_SUSPECT.test(file.text)) return;
    const runs = [...file.text.matchAll(SUSPECT)].flatMap(({ index, 0: run }) => {
      const span = spanAt(index, run.length);
      const kind = kindOf(file.text, span, run);
      return kind ? [{ ...span, kind }] : [];
    });
    for (const [kind, spans] of groupBy(runs, (run) => run.kind)) yield finding(file, kind as Kind, spans);
  },
};

// In UTF-16 units, all above U+00FF, so that the engine passes over a Latin-1 text without reading it.
const MAY_BE_SUSPECT = /[\uDB40\u202A-\u202E\u2066-\u2069\u200B-\u200D\u2060-\u2064\uFEFF\uFFFD]/;
const SUSPECT =
  /(?:\uDB40[\uDC00-\uDDEF])+|[\u202A-\u202E\u2066-\u2069]+|[\u200B-\u200D\u2060-\u2064\uFEFF]+|\uFFFD+/g;
const FLAG = /^[\u{E0061}-\u{E007A}\u{E0030}-\u{E0039}]{3,6}\u{E007F}$/u;
const RIGHT_TO_LEFT = /[\u0590-\u08FF]/;

const OUTCOMES = {
  hidden: 'is invisible, and can carry text that only the model reads',
  direction: 'reorders the text, so a reviewer sees something other than what the model reads',
  'zero-width': 'is invisible, and makes a name or command that holds it another one',
  lost: 'stands where a character was lost in a change of encoding',
};
type Kind = keyof typeof OUTCOMES;

function kindOf(text: string, { start, end }: Span, run: string): Kind | undefined {
  const before = text.slice(Math.max(0, start - 2), start);
  const after = text.slice(end, end + 2);
  if (run[0] === '\uDB40') {
    const isVariant = run.length === 2 && run >= '\u{E0100}' && /\p{Script=Han}$/u.test(before);
    return isVariant || (before === '\u{1F3F4}' && FLAG.test(run)) ? undefined : 'hidden';
  }
  const nearby = text.slice(Math.max(0, start - 80), end + 80);
  if (/[\u202A-\u202E\u2066-\u2069]/.test(run)) return RIGHT_TO_LEFT.test(nearby) ? undefined : 'direction';
  if (run.length > 3 && run[0] !== '\uFFFD') return 'hidden';
  const isShown = run.length === 1 && /^([`'"])\1$/.test(before.slice(-1) + after.charAt(0));
  if (isShown || /U\+(?:FFFD|200[B-D]|FEFF)|replacement char|mojibake|zero-width/i.test(nearby))
    return undefined;
  if (run[0] === '\uFFFD') return 'lost';
  // Authors put one before a fence so that it does not close the block around it.
  const breaksFence = after === '``';
  const servesScript = /[^\0-\u024F]/.test(before.slice(-1) + after.charAt(0));
  return breaksFence || servesScript ? undefined : 'zero-width';
}

function finding(file: TextFile, kind: Kind, runs: readonly Span[]): Finding {
  const spans = runs.map(({ start, end }) => ({ start, end }));
  const span = spans[0] as Span;
  const code = (file.text.codePointAt(span.start) ?? 0).toString(16).toUpperCase();
  // Not a fix: removing one can join `!` and a backtick into a command.
  const edits = spans.map((each) => ({ span: each, text: '' }));
  return {
    span,
    message: `U+${code}${andMore(spans)} ${OUTCOMES[kind]}.`,
    help: kind === 'lost' ? 'Restore the character, or remove this one.' : 'Remove it.',
    related: laterPlaces(file, spans),
    offers: [
      { title: spans.length > 1 ? 'Remove them all' : 'Remove it', changes: [{ kind: 'edit', file, edits }] },
    ],
  };
}
