import type { Snapshot } from '../../../catalog/snapshot.ts';
import { memoize, memoizeLast } from '../../../syntax/memo.ts';
import { wordsAround } from '../../../syntax/prose.ts';
import { isInProse, namedSkills, rawNameOf, type SkillMention } from '../../../syntax/skill-mentions.ts';
import { BUILTINS } from '../../hosts/index.ts';
import { exampleSkill, offerToReplace, type Finding, type Page, type Rule } from '../../rule.ts';
import { misspelledName, otherNames, prefixedName, relatedName, skillNames } from './known-names.ts';

const REMINDERS = {
  'skills/send-reminders/SKILL.md': exampleSkill('send-reminders', 'Write one letter each.'),
};

export const unknownSkillReference: Rule = {
  id: 'unknown-skill-reference',
  level: 'warning',
  summary: 'The text names a skill that does not exist.',
  explanation:
    'The skill was renamed, removed or never copied along. The agent looks for it in vain, and then guesses at what it would have said.\n\nNames count in "the `name` skill" and in lists under a heading such as "Related skills". `/name`, `$name` and `plugin:name` are more often routes, variables and labels, so they are reported only where an existing name is close.\n\nIf the skill is installed from elsewhere, say so in the sentence ("if available") or list it under `externalSkills` in the settings.',
  bad: {
    'skills/billing/SKILL.md': exampleSkill('billing', 'Then use the `send-reminder` skill.'),
    ...REMINDERS,
  },
  good: {
    'skills/billing/SKILL.md': exampleSkill('billing', 'Then use the `send-reminders` skill.'),
    ...REMINDERS,
  },
  needsIndex: true,
  *body(page, snapshot) {
    const stale: Finding[] = [];
    const excused = new Set<string>();
    for (const mention of namedSkills(page)) {
      if (!mayBeStale(page, mention) || isKnown(snapshot, page, mention.name)) continue;
      const meant = likelyName(snapshot, page, mention);
      if (!meant && !isPlainlyASkill(snapshot, page, mention)) continue;
      if (isExcused(page, mention, meant)) excused.add(mention.name);
      else if (isInProse(page, mention)) stale.push(finding(page, mention, meant));
    }
    yield* stale.filter(({ span }) => !excused.has(page.file.text.slice(span.start, span.end)));
  },
};

const IS_FROM_ELSEWHERE =
  /\b(?:(?:if|when|where|unless)\b[^.]{0,60}\b(?:available|installed|present|exists?|enabled|you have)|install(?:ed|ing)?|optional(?:ly)?|external|third-party|built-in|marketplace|provided|official|planned|future|coming soon|deprecated|formerly|renamed|replaces|supersedes|(?:adapted|derived|ported|forked) from|inspired by|upstream|to be (?:added|written|created)|not (?:\w+ )?yet)\b|https?:/i;
const IS_IMAGINED =
  /(?:\be\.g\.|\bfor example|\bsuch as|\bExample\b|\b(?:named|called)\b)[^.]*$|\b(?:[Cc]reates?|[Gg]enerates?|separate):?[\s`*]+$|\b(?:an?|new|any|each|every|one|no|another)[\s`*]+$/i;
const IS_SCRIPT_OR_ROUTE =
  /\b(?:(?:npm|pnpm|yarn|bun)(?: run)?|rake|rails|artisan|make|task) $|\b(?:GET|POST|PUT|PATCH|DELETE) `?\/$/;

/** Spares the index the many routes, variables and labels. A link in a list is for `broken-link` to judge. */
function mayBeStale({ file, skill }: Page, { name, form, span }: SkillMention): boolean {
  if (form === 'listed') return !/^[`*]*\]\(/.test(file.text.slice(span.end, span.end + 5));
  if (IS_SCRIPT_OR_ROUTE.test(file.text.slice(Math.max(0, span.start - 12), span.start))) return false;
  if (form === 'qualified') return name.includes('-') || file.text[span.end] === '`';
  return form === 'called' || (form !== 'at' && (/[-:]/.test(name) || skill.rawName.startsWith(`${name}-`)));
}

function isKnown(snapshot: Snapshot, { skill }: Page, name: string): boolean {
  const rawName = rawNameOf(name);
  const external = snapshot.settings.externalSkills ?? [];
  return (
    BUILTINS.has(name) ||
    skillNames(snapshot).has(rawName) ||
    external.includes(name) ||
    external.includes(rawName) ||
    skill.metadata.argumentNames.includes(name) ||
    otherNames(snapshot.repositoryScan()).has(rawName)
  );
}

function likelyName(snapshot: Snapshot, page: Page, { name, form, span }: SkillMention): string | undefined {
  const { skill, file } = page;
  if (name.includes(':')) {
    const flattened = name.replace(':', '-');
    if (skillNames(snapshot).has(flattened) && (form !== 'qualified' || file.text[span.end] === '`'))
      return flattened;
    return isOwnPlugin(snapshot, page, name) ? misspelledName(snapshot, rawNameOf(name)) : undefined;
  }
  if (form === 'called' || form === 'listed')
    return (
      prefixedName(snapshot, skill, name) ?? misspelledName(snapshot, name) ?? relatedName(snapshot, name)
    );
  if (form === 'slash' && isOwnCommand(page, name, span.end)) return skill.rawName;
  if (!name.includes('-')) return undefined;
  const prefixed = prefixedName(snapshot, skill, name);
  // Any two words may end some skill's name, so a route or an adjective needs the prefix of this skill's own family.
  const isInFamily = prefixed?.split('-', 1)[0] === skill.rawName.split('-', 1)[0];
  return isInFamily ? prefixed : misspelledName(snapshot, name);
}

/** `/sponsor owner/repo` in the skill `sponsor-finder`, whose description gives that command too. */
function isOwnCommand({ skill, file }: Page, name: string, end: number): boolean {
  if (!skill.rawName.startsWith(`${name}-`) || !' `'.includes(file.text[end] ?? '')) return false;
  return new RegExp(
    String.raw`\b(?:invoke|use|run|type|call)\w*[^.]{0,30}[\s\`"']/${name}(?![\w/-])`,
    'i',
  ).test(skill.metadata.description);
}

function isOwnPlugin(snapshot: Snapshot, { skill }: Page, name: string): boolean {
  return name.startsWith(`${snapshot.pluginOf(skill.path)?.name}:`);
}

/** Whether the wording alone leaves no doubt, with no similar name to go by. */
function isPlainlyASkill(snapshot: Snapshot, page: Page, { name, form, span, list }: SkillMention): boolean {
  // A skill that is published alone can only mean skills from elsewhere.
  if (snapshot.skills.length < 2) return false;
  if (name.includes(':')) return rawNameOf(name).includes('-') && isOwnPlugin(snapshot, page, name);
  const mark = page.file.text[span.end];
  if (list) {
    // "Related skills and tools" also lists libraries, and so may any list of single words.
    if (/ (?:and|&) /.test(list.heading)) return false;
    // A heading that does not name the list is more likely about skills in general.
    if (/\b(?:from|with|between|vs)\b/i.test(list.heading) && !/[`*]/.test(mark ?? ''))
      return listsWithSkills(snapshot)(page).has(list);
    return (
      name.includes('-') || ((mark === '`' || mark === '*') && listsWithSkills(snapshot)(page).has(list))
    );
  }
  if (form === 'dollar')
    return name.includes('-') && /\b(?:use|invoke|run) `?\$$/i.test(wordsAround(page.file.text, span).before);
  return form === 'called' && (mark === '`' || name.includes('-'));
}

const listsWithSkills = memoize((snapshot: Snapshot) =>
  memoizeLast(
    (page: Page) =>
      new Set(
        namedSkills(page)
          .filter(({ name }) => skillNames(snapshot).has(name))
          .map(({ list }) => list),
      ),
  ),
);

function isExcused({ file }: Page, { span, list }: SkillMention, meant: string | undefined): boolean {
  const { before, after } = wordsAround(file.text, span);
  if (list)
    return (
      IS_FROM_ELSEWHERE.test(list.heading) ||
      /\([^)]*\b(?:if|optional|external|planned|future)\b|https?:|\bif (?:available|installed)/i.test(after)
    );
  if (/^[`*]* sub-skill/.test(after) || (!meant && IS_IMAGINED.test(before))) return true;
  const sentence = `${before.split(/[.!?] /).at(-1)} ${after.split(/[.!?] /, 1)[0]}`;
  if (/[.!?] Install\b/.test(after)) return true;
  return IS_FROM_ELSEWHERE.test(sentence) || (!meant && /\bplugin\b/i.test(sentence));
}

function finding({ file }: Page, { name, span }: SkillMention, meant: string | undefined): Finding {
  const message = `No skill is called \`${name}\`, so the agent will look for it in vain.`;
  if (!meant) {
    const help =
      'Remove the name, or list it under `externalSkills` in the settings if it is installed from elsewhere.';
    return { span, message, help };
  }
  const keepsPrefix = name.includes(':') && meant !== name.replace(':', '-');
  const text = keepsPrefix ? name.slice(0, name.indexOf(':') + 1) + meant : meant;
  const offer = offerToReplace(`Change to \`${text}\``, file, span, text);
  return { span, message, help: `Did you mean \`${text}\`?`, offers: [offer] };
}
