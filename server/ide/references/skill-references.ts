import path from 'node:path';
import { leadsToFile, type FileReference } from '../../catalog/file-references.ts';
import { attachmentsOf } from '../../catalog/graph.ts';
import { childPath } from '../../catalog/paths.ts';
import { skillReferencesOf, type SkillReference as ProseReference } from '../../catalog/skill-references.ts';
import type { Snapshot } from '../../catalog/snapshot.ts';
import { findMentions } from '../../plan/mentions.ts';
import { draftsOf } from '../../syntax/drafts.ts';
import { wordsAround } from '../../syntax/prose.ts';
import { SKILL_FILE_NAME, type Skill } from '../../syntax/skill.ts';
import { spanHolding, type Span } from '../../syntax/span.ts';
import type { Place } from '../place.ts';
import { fileReferencesIn, proseOf, type Source } from './pages.ts';

/** One place that means a skill. The span is the name with any prefix, or the path of a link. */
export interface SkillReference extends Place {
  readonly kind: 'attachment' | 'prose' | 'mention' | 'link';
  readonly source: Source;
  /** Several where the name is ambiguous. None only for an attachment that names no skill. */
  readonly candidates: readonly Skill[];
  /** The address of a composer's `[$name](skill://…)`. */
  readonly addressSpan?: Span;
}

const PLACE = '(?:endpoint|route|page|url|path|folder|directory)';
const METHOD_BEFORE = /\b(?:GET|POST|PUT|PATCH|DELETE|HEAD|cd)[\s`*|]+\/$/;
const PLACE_BEFORE = new RegExp(String.raw`\b(?:the|an?) ${PLACE} [\`*"]*/$`, 'i');
const PLACE_AFTER = new RegExp(String.raw`^[\`*"]* ${PLACE}\b`, 'i');

type Found = Omit<SkillReference, 'source' | 'file'>;

/** Where a source names skills. `rawName` saves the work for other names, though some may still be among the result. */
export function namesIn(snapshot: Snapshot, source: Source, rawName?: string): SkillReference[] {
  const found =
    source.kind === 'composer' ? mentionsIn(snapshot, source) : proseIn(snapshot, source, rawName);
  const attachments = source.kind === 'skill' ? attachmentsOf(snapshot, source.skill) : [];
  return [
    ...attachments.map(({ from, declaration, candidates }): Found => ({
      kind: 'attachment',
      span: declaration.nameSpan,
      candidates: snapshot.isIndexed ? candidates : neighbourNamed(snapshot, from, declaration.name),
    })),
    ...found,
  ].map((each) => ({ ...each, source, file: source.file }));
}

/** Where a source gives the path of another skill's file or folder. */
export function skillLinksIn(snapshot: Snapshot, source: Source): SkillReference[] {
  return fileReferencesIn(snapshot, source).flatMap((reference): SkillReference | [] => {
    const skill = skillLinkedBy(snapshot, reference);
    const isOwn = 'skill' in source && source.skill.source === skill?.source;
    if (!skill || isOwn) return [];
    return { kind: 'link', source, file: source.file, span: reference.span, candidates: [skill] };
  });
}

export function skillLinkedBy(snapshot: Snapshot, { resolution }: FileReference): Skill | undefined {
  if (!leadsToFile(resolution)) return undefined;
  const { target } = resolution;
  const file = path.basename(target) === SKILL_FILE_NAME ? target : childPath(target, SKILL_FILE_NAME);
  if (file !== target && !snapshot.files.list(target)?.has(SKILL_FILE_NAME)) return undefined;
  return snapshot.skillAt(snapshot.files.realPath(file) ?? file);
}

/** The nearest skill of a name wins, so one in the next folder can be told before the index is there. */
function neighbourNamed(snapshot: Snapshot, from: Skill, name: string): Skill[] {
  const skill = snapshot.skillAt(path.join(from.folder, '..', name, SKILL_FILE_NAME));
  return skill?.rawName === name && !skill.loadFault ? [skill] : [];
}

function proseIn(snapshot: Snapshot, source: Source, rawName: string | undefined): Found[] {
  const owner = 'skill' in source ? source.skill : undefined;
  const injected = source.kind === 'skill' ? source.skill.injections.map(({ span }) => span) : [];
  const isMeant = ({ form, name, span, targets }: ProseReference): boolean => {
    // A skill is often named after its subject, so its own `react-router` is the package, and @dependabot the bot.
    const isOwn = targets.some((target) => target.source === owner?.source);
    if ((form === 'code' || form === 'at') && (isOwn || !name.includes('-'))) return false;
    if (meansSomethingElse(source.file.text, form, span)) return false;
    if (source.kind !== 'skill') return true;
    const isArgument = form === 'dollar' && source.skill.metadata.argumentNames.includes(name);
    return !isArgument && !spanHolding(injected, span.start);
  };
  return proseOf(source)
    .flatMap((page) => skillReferencesOf(snapshot, page, rawName))
    .filter(isMeant)
    .map(({ span, targets }) => ({ kind: 'prose', span, candidates: targets }));
}

/** `POST /deploy` is a route, and `$deploy = 1` a variable. */
function meansSomethingElse(text: string, form: ProseReference['form'], span: Span): boolean {
  if (form !== 'slash' && form !== 'dollar') return false;
  const { before, after } = wordsAround(text, span);
  if (form === 'dollar') return /^(?: =+ |->)/.test(after);
  return METHOD_BEFORE.test(before) || PLACE_BEFORE.test(before) || PLACE_AFTER.test(after);
}

function mentionsIn(snapshot: Snapshot, { file }: Source): Found[] {
  return draftsOf(file).flatMap((draft) =>
    findMentions(snapshot, draft.text, draft.isSent ? undefined : snapshot.bindingsOf(file.path)).flatMap(
      ({ skill, nameSpan, span, by }): Found | [] => {
        const inFile = (start: number, end: number): Span => ({
          start: draft.span.start + start,
          end: draft.span.start + end,
        });
        if (!skill) return [];
        const addressSpan = by === 'pin' ? inFile(nameSpan.end + ']('.length, span.end - 1) : undefined;
        return {
          kind: 'mention',
          span: inFile(nameSpan.start, nameSpan.end),
          candidates: [skill],
          addressSpan,
        };
      },
    ),
  );
}
