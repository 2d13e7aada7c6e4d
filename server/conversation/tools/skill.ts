import * as z from 'zod';
import type { Settings } from '../../../shared/settings.ts';
import { addressOf } from '../../catalog/address.ts';
import type { CatalogEntry } from '../../catalog/catalog.ts';
import { modelChoiceOf } from '../../plan/policy.ts';
import { withSource } from '../../prepare/prompt.ts';
import { defineTool, toolError, type SkillState, type ToolOutcome } from './tool.ts';

export const skillTool = defineTool({
  name: 'Skill',
  description:
    'Invokes a skill by name. Returns its instructions, led by those of the skills that it requires; follow them. A skill that runs in a fork returns the result of that fork.',
  input: z.object({
    name: z.string().describe('The name as listed, with its prefix if it has one.'),
    arguments: z.string().optional().describe('Text for the skill to work on.'),
  }),
  async run(host, input) {
    // The user's spelling, `$name`, is what a model has most often just read.
    const name = input.name.trim().replace(/^\$/, '');
    const given = input.arguments?.trim() ?? '';
    const { catalog, settings } = host.snapshot();
    const entry = catalog.byName(name);
    const known = entry?.isEnabled && alreadyDelivered(host.state, entry, given);
    if (known) return known;

    const prepared = await host.prepare(name, given);
    if (!prepared.ok) return toolError(`${prepared.error.code}: ${prepared.error.message}`);
    if (entry?.skill.metadata.context === 'fork') return host.fork(prepared);
    return { text: prepared.prompt, prepared, warning: entry && ignoredPolicy(settings, entry) };
  },
});

/** The answer where the user has invoked this skill, so that nothing is prepared again. */
function alreadyDelivered(
  state: SkillState,
  { skill, name }: CatalogEntry,
  given: string,
): ToolOutcome<never> | undefined {
  if (state.isAttached(skill.source)) {
    return { text: `\`${name}\` is already attached to this request. Follow the text that came with it.` };
  }
  const earlier = skill.metadata.modelInvocable ? undefined : state.userPrepared(skill.source);
  if (!earlier || (given !== '' && given !== earlier.arguments)) return undefined;
  return { text: withSource({ address: addressOf(skill, name), body: earlier.body }) };
}

function ignoredPolicy(settings: Settings, { skill, name }: CatalogEntry): string | undefined {
  const choice = modelChoiceOf(settings, skill, name);
  const fields = (['model', 'effort'] as const).filter((field) => choice[field] !== undefined);
  if (fields.length === 0) return undefined;
  const ignored = fields.map((field) => `\`${field}\``).join(' and ');
  return `The ${ignored} of \`${name}\` had no effect, as the request was already running. Use \`context: fork\` to give the skill a request of its own.`;
}
