import { audienceOf, hostsDo, isNamed } from '../../hosts/audience.ts';
import { HOSTS } from '../../hosts/index.ts';
import { indexedSurvey } from '../../hosts/survey.ts';
import { exampleSkill, type Example, type Rule } from '../../rule.ts';
import { descriptionOf } from '../description/descriptions.ts';
import { exampleHeader, EXAMPLE_PATH } from '../header/entries.ts';

const TOPICS = [
  'billing',
  'deploys',
  'hiring',
  'incidents',
  'metrics',
  'releases',
  'security',
  'support',
  'travel',
];

function wordySkill(topic: string): string {
  const lines = Array.from(
    { length: 12 },
    () => `  Use when anyone asks anything at all about ${topic}, however slight it may seem.`,
  );
  return exampleHeader(`name: ${topic}`, 'description: >', ...lines)[EXAMPLE_PATH] ?? '';
}

function library(textOf: (topic: string) => string): Example {
  return Object.fromEntries(TOPICS.map((topic) => [`skills/${topic}/SKILL.md`, textOf(topic)]));
}

export const listingBudget: Rule = {
  id: 'listing-budget',
  level: 'off',
  summary: "The skill's description does not fit in the list that an agent gives its model.",
  explanation:
    'Copilot CLI lists about 15,000 characters of descriptions and Claude Code about 8,000, then names only. Codex lists about 21,000 characters of names. A model rarely picks a skill by its name, and never one that is left out.\n\nShorten the descriptions, install fewer skills together, or make some user-only. If `hosts` names agents, only those are judged.',
  bad: library(wordySkill),
  good: library((topic) => exampleSkill(topic, 'Answer from the handbook.')),
  needsIndex: true,
  *skill(skill, snapshot) {
    const span = descriptionOf(skill)?.span;
    const judged = audienceOf(snapshot, skill).filter(
      (id) => HOSTS[id].budget && (isNamed(snapshot, id) || !snapshot.settings.hosts?.length),
    );
    const listedAs = (listed: string): typeof judged =>
      judged.filter((id) => indexedSurvey(snapshot)(id, skill).listed === listed);
    const nameOnly = listedAs('name-only').filter((id) => !HOSTS[id].budget?.listsNamesOnly);
    const leftOut = listedAs('left-out');
    if (!span || nameOnly.length + leftOut.length === 0) return;
    const outcomes = [
      nameOnly.length > 0 && hostsDo(nameOnly, 'give', "the model only this skill's name"),
      leftOut.length > 0 && hostsDo(leftOut, 'leave', 'it out of the list'),
    ];
    yield {
      span,
      message: `The skills before this one use up the budget, so ${outcomes.filter(Boolean).join(', and ')}.`,
      help: '`skillwright hosts` shows which skills fit.',
      hosts: [...nameOnly, ...leftOut],
    };
  },
};
