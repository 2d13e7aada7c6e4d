import { leadsToFile } from '../catalog/file-references.ts';
import { placeholdersOf } from '../syntax/body-placeholders.ts';
import { FIELDS } from '../syntax/fields.ts';
import { bullets, code, paragraph, ticked, type Markup } from '../syntax/markup.ts';
import type { Skill } from '../syntax/skill.ts';
import { touches, type Span } from '../syntax/span.ts';
import { hoverOnMention } from './composer/hover.ts';
import { hoverOnCommand } from './composer/slash.ts';
import type { Cursor } from './cursor.ts';
import { describeFile } from './describe-file.ts';
import { describeHosts } from './describe-hosts.ts';
import { describeField, describeSkill, displayPath } from './describe.ts';
import { headerLineAt } from './header-line.ts';
import { headerTermAt } from './header-terms.ts';
import { namedArgument, termOfPlaceholder } from './placeholder-docs.ts';
import { isFilledIn } from './references/arguments.ts';
import { subjectAt, type Subject } from './references/subject.ts';
import { describeTerm } from './terms.ts';

export interface Hover {
  readonly span: Span;
  readonly markup: Markup;
}

const INERT_BECAUSE = {
  escaped: 'it follows a backslash',
  'in-code': 'it stands in code',
  'in-template': "it stands in another attachment's arguments",
  'bad-name': 'no valid name follows the `!$`',
  'runs-on': 'the name runs on into other characters',
  placeholder: 'the name is that of an argument',
  'bad-fence': 'only a closed, unindented fence of exactly three backticks runs',
};

export function hover(cursor: Cursor): Hover | undefined {
  const { document, offset } = cursor;
  if (document.kind === 'composer') return hoverOnCommand(document.file, offset) ?? hoverOnMention(cursor);
  const skill = document.kind === 'skill' ? document.skill : undefined;
  const onSyntax = skill && (hoverInHeader(skill, offset) ?? hoverOnPlaceholder(skill, offset));
  if (onSyntax) return onSyntax;
  const subject = subjectAt(cursor);
  const markup = subject && describeSubject(cursor, subject);
  return markup ? { span: subject.span, markup } : skill && hoverOnMarker(skill, offset);
}

function hoverInHeader(skill: Skill, offset: number): Hover | undefined {
  const line = headerLineAt(skill, offset);
  const field = line && touches(line.keySpan, offset) && FIELDS.get(line.key);
  if (field) return { span: line.keySpan, markup: describeField(line.key, field) };
  const found = headerTermAt(skill, offset);
  return found && { span: found.span, markup: describeTerm(found.term) };
}

function hoverOnPlaceholder(skill: Skill, offset: number): Hover | undefined {
  const found = placeholdersOf(skill).find((each) => touches(each.span, offset) && isFilledIn(skill, each));
  return found && { span: found.span, markup: describeTerm(termOfPlaceholder(found)) };
}

function hoverOnMarker({ injections, body }: Skill, offset: number): Hover | undefined {
  const inert = body.inertMarkers.find(({ span }) => touches(span, offset));
  if (inert) {
    const sentence = `This is no ${inert.marker === 'injection' ? 'injection' : 'attachment'} to skillwright, as ${INERT_BECAUSE[inert.reason]}.`;
    return { span: inert.span, markup: [paragraph(...ticked(sentence))] };
  }
  const injection = injections.find(
    ({ span, commandSpan }) => span.start <= offset && offset < commandSpan.start,
  );
  if (!injection) return undefined;
  const isShell = injection.language === 'shell';
  const markup = describeTerm({
    name: isShell ? 'Shell injection' : 'Elisp injection',
    documentation: `Runs before the model sees the skill, and is replaced by its output. It needs ${isShell ? 'a `Bash` rule' : '`Eval`'} in \`allowed-tools\`.`,
    hosts: isShell ? (injection.isFenced ? ['claude'] : ['opencode', 'claude']) : [],
  });
  return { span: injection.span, markup };
}

function describeSubject({ snapshot }: Cursor, subject: Subject): Markup | undefined {
  if (subject.kind === 'argument')
    return describeTerm(
      namedArgument(subject.name, subject.skill.metadata.argumentNames.indexOf(subject.name)),
    );
  const [skill, other] = subject.skills;
  if (other) {
    const places = subject.skills.map((each) => [
      code(snapshot.nameOf(each)),
      ' in ',
      code(displayPath(snapshot, each.folder)),
    ]);
    return [paragraph('Several skills have this name:'), bullets(places)];
  }
  if (skill && subject.kind === 'name')
    return [...describeSkill(snapshot, skill), ...describeHosts(snapshot, skill)];
  if (subject.kind !== 'path') return skill && describeSkill(snapshot, skill);
  const { resolution, anchor } = subject.reference;
  if (skill && !anchor) return describeSkill(snapshot, skill);
  return leadsToFile(resolution) ? describeFile(snapshot, resolution.target, anchor?.name) : undefined;
}
