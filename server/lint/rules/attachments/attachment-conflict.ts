import { expandGraph, trailTo, type GraphFailure } from '../../../catalog/graph.ts';
import { exampleSkill, type Rule } from '../../rule.ts';
import { refusalInDraft } from '../composer/refusal.ts';

const STYLE = exampleSkill('style', 'Write for $ARGUMENTS.');

/** Stands for whatever a user might type. */
const ANY_ARGUMENTS = '$0 $1 $2 $3';

export const attachmentConflict: Rule = {
  id: 'attachment-conflict',
  level: 'error',
  summary: 'One skill is attached twice with different arguments.',
  explanation:
    'Each skill is prepared once in an invocation, so every way to it must pass the same arguments. An inline `!$name` passes none.\n\nPass the same arguments everywhere, or attach the skill in one place.',
  bad: {
    'skills/release/SKILL.md': exampleSkill(
      'release',
      '!$style -- customers\n\nWhen in doubt, follow !$style.',
    ),
    'skills/style/SKILL.md': STYLE,
  },
  good: {
    'skills/release/SKILL.md': exampleSkill(
      'release',
      '!$style -- customers\n\nWhen in doubt, keep it short.',
    ),
    'skills/style/SKILL.md': STYLE,
  },
  needsIndex: true,
  composer: refusalInDraft('attachment-conflict'),
  *skill(skill, snapshot) {
    if (skill.declarations.length < 2) return;
    const refusalWith = (given: string): GraphFailure | undefined => {
      const graph = expandGraph(snapshot, [{ skill, arguments: given }], 'internal');
      return graph.ok ? undefined : graph;
    };
    const always = refusalWith('');
    const refusal = always ?? refusalWith(ANY_ARGUMENTS);
    const [first, second] = refusal?.conflict?.map((node) => trailTo(node)[0]) ?? [];
    // Where both ways start with one declaration, they part further down, and are reported there.
    if (!refusal || !first || !second || first === second) return;
    yield {
      span: second.declaration.span,
      message: `${refusal.error.message} Invoking \`${snapshot.nameOf(skill)}\`${always ? '' : ' with arguments'} fails.`,
      help: 'Pass the same arguments both times, or attach it once.',
      related: [{ file: skill.file, span: first.declaration.span, message: 'First reached from here' }],
    };
  },
};
