import type { Settings } from '../../../shared/settings.ts';
import type { ModelOffer, ModelPolicy } from '../../conversation/engine.ts';
import { code, paragraph, ticked, type Inline } from '../../syntax/markup.ts';
import type { Report, ReportAction } from '../../syntax/report.ts';

/** The word that gives the choice back to the engine. */
export const DEFAULT_MODEL = 'default';

const FEW_MODELS = 12;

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

  const names = [...new Set([inUse ?? [], usual.model ?? [], offer.models].flat())].sort();
  const models = names.map((name) => ({
    cells: [marked(name, name === inUse && 'in use', name === usual.model && 'default')],
    actions: name === inUse ? [] : [toUse(name, name)],
  }));
  const efforts = offer.efforts.map((effort) => ({
    cells: [marked(effort, effort === effortInUse && 'in use')],
    actions:
      effort === effortInUse
        ? []
        : [toUse(`effort ${effort}`, `${preferred.model ?? DEFAULT_MODEL} ${effort}`)],
  }));
  const tierRows = Object.entries(tiers).map(([tier, { model, effort = '' }]) => ({
    cells: [code(tier), code(model), effort],
    actions: [toUse(`tier ${tier}`, tier)],
  }));
  const ofModels = { columns: ['Model'], rows: models };
  const others = [
    { columns: ['Effort'], rows: efforts },
    { columns: ['Tier', 'Model', 'Effort'], rows: tierRows },
  ];
  // An agent may offer hundreds, which would bury the rest.
  const tables = (models.length > FEW_MODELS ? [...others, ofModels] : [ofModels, ...others]).filter(
    ({ rows }) => rows.length > 0,
  );

  const lead = inUse
    ? [
        'This conversation uses ',
        code(inUse),
        ...(effortInUse ? [', with effort ', code(effortInUse)] : []),
        '.',
      ]
    : ['The engine offers no choice of model.'];
  const how = 'To change that, write `/model MODEL [EFFORT]`. A skill that names a model keeps it.';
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

function marked(name: string, ...marks: (string | false)[]): Inline[] {
  const said = marks.filter(Boolean).join(', ');
  return said ? [code(name), ` (${said})`] : [code(name)];
}

function toUse(what: string, given: string): ReportAction {
  return { title: `Use ${what}`, command: 'model', input: { arguments: given } };
}
