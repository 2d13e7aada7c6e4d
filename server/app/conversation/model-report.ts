import type { Settings } from '../../../shared/settings.ts';
import type { ModelOffer, ModelPolicy } from '../../conversation/engine.ts';
import { code, paragraph, ticked } from '../../syntax/markup.ts';
import type { Report, ReportAction, ReportSection } from '../../syntax/report.ts';

/** The word that gives the choice back to the engine. */
export const DEFAULT_MODEL = 'default';

interface ModelState {
  /** What the user has chosen for the conversation. */
  readonly preferred: ModelPolicy;
  readonly offer: ModelOffer;
  readonly tiers: NonNullable<Settings['tiers']>;
}

export function modelReport({ preferred, offer, tiers }: ModelState): Report {
  const { usual } = offer;
  const inUse = preferred.model ?? usual.model;
  const effortInUse = preferred.effort ?? (inUse === usual.model ? usual.effort : undefined);
  const stateOf = (isInUse: boolean, isUsual = false): string =>
    [isInUse && 'in use', isUsual && 'default'].filter(Boolean).join(', ');

  const names = [...new Set([inUse ?? [], usual.model ?? [], offer.models].flat())].sort();
  const models = names.map((name) => ({
    cells: [code(name), stateOf(name === inUse, name === usual.model)],
    actions: name === inUse ? [] : [toUse(name, name)],
  }));
  const efforts = offer.efforts.map((effort) => ({
    cells: [code(effort), stateOf(effort === effortInUse)],
    actions:
      effort === effortInUse
        ? []
        : [toUse(`effort ${effort}`, `${preferred.model ?? DEFAULT_MODEL} ${effort}`)],
  }));
  const tierRows = Object.entries(tiers).map(([tier, { model, effort = '' }]) => ({
    cells: [code(tier), code(model), effort],
    actions: [toUse(`tier ${tier}`, tier)],
  }));
  const tables: ReportSection[] = [
    { columns: ['Tier', 'Model', 'Effort'], rows: tierRows },
    { columns: ['Effort', 'State'], rows: efforts },
    { columns: ['Model', 'State'], rows: models },
  ].filter(({ rows }) => rows.length > 0);

  const lead = inUse
    ? [
        'This conversation uses ',
        code(inUse),
        ...(effortInUse ? [', with effort ', code(effortInUse)] : []),
        '.',
      ]
    : ['The engine offers no choice of model.'];
  const how = "`/model MODEL [EFFORT]` changes that. A skill's own `model` holds for its turn.";
  const unlisted =
    inUse && offer.models.length === 0 ? [paragraph('The engine gave no list of its models.')] : [];
  return {
    name: 'model',
    title: 'Model',
    sections: [
      { markup: [paragraph(...lead), ...(inUse ? [paragraph(...ticked(how))] : []), ...unlisted] },
      ...tables,
    ],
    actions: (preferred.model ?? preferred.effort) ? [toUse("the engine's default", DEFAULT_MODEL)] : [],
  };
}

function toUse(what: string, given: string): ReportAction {
  return { title: `Use ${what}`, command: 'model', input: { arguments: given } };
}
