import { failure, type Failure } from '../../../shared/failure.ts';
import type { ModelPolicy } from '../../conversation/engine.ts';
import type { Agent } from './agent.ts';
import { offeredIn, type Offered } from './offered.ts';

interface Choice {
  readonly current: string;
  readonly values: readonly { readonly value: string; readonly name: string }[];
  set(value: string, signal?: AbortSignal): Promise<void>;
}

type Field = keyof ModelPolicy;

const CATEGORIES: Record<Field, string> = { agentMode: 'mode', model: 'model', effort: 'thought_level' };
/** A mode may bring a model of its own, and the model decides which efforts there are. */
const FIELDS = ['agentMode', 'model', 'effort'] as const;
const SHOWN_VALUES = 12;

/** The mode, model and effort of one session. Option ids differ in every agent, so they are found by category. */
export class ModelOptions {
  readonly #agent: Agent;
  readonly #sessionId: string;
  #offered: Offered;
  #displacedEffort: string | undefined;

  constructor(agent: Agent, sessionId: string, answer: unknown) {
    this.#agent = agent;
    this.#sessionId = sessionId;
    this.#offered = offeredIn(answer);
  }

  get current(): ModelPolicy {
    return Object.fromEntries(FIELDS.map((field) => [field, this.#choice(field)?.current]));
  }

  valuesOf(field: Field): string[] {
    return (this.#choice(field)?.values ?? []).map(({ value }) => value);
  }

  replace(configOptions: unknown): void {
    this.#offered = { ...this.#offered, configOptions: offeredIn({ configOptions }).configOptions };
  }

  noteMode(currentModeId: string): void {
    const { modes } = this.#offered;
    if (modes) this.#offered = { ...this.#offered, modes: { ...modes, currentModeId } };
  }

  async select(policy: ModelPolicy, signal: AbortSignal): Promise<Failure | undefined> {
    for (const field of FIELDS) {
      const wanted = policy[field];
      const choice = this.#choice(field);
      if (wanted === undefined || wanted === choice?.current) continue;
      const value = choice && valueMeant(choice, wanted);
      if (!choice || value === undefined) return this.#unsupported(field, wanted);
      if (field === 'effort') this.#displacedEffort = choice.current;
      await choice.set(value, signal);
    }
    return undefined;
  }

  /** Goes back to values that were once current, and so need not be on offer. */
  async restore(usual: ModelPolicy, signal?: AbortSignal): Promise<void> {
    // An agent may remember an effort for each model, so that is undone while the model is still selected.
    if (this.#displacedEffort) await this.#choice('effort')?.set(this.#displacedEffort, signal);
    this.#displacedEffort = undefined;
    for (const field of FIELDS) {
      const value = usual[field];
      const choice = this.#choice(field);
      if (choice && value !== undefined && value !== choice.current) await choice.set(value, signal);
    }
  }

  #choice(field: Field): Choice | undefined {
    const sessionId = this.#sessionId;
    const { configOptions, models, modes } = this.#offered;
    const option = configOptions?.find(({ category }) => category === CATEGORIES[field]);
    if (option) {
      return {
        current: option.currentValue,
        values: option.options.flatMap((each) => ('options' in each ? each.options : each)),
        set: async (value, signal) => {
          const params = { sessionId, configId: option.id, value };
          this.replace(
            (await this.#agent.ask<Offered>('session/set_config_option', params, signal)).configOptions,
          );
        },
      };
    }
    if (field === 'agentMode' && modes) {
      return {
        current: modes.currentModeId,
        values: modes.availableModes.map(({ id, name }) => ({ value: id, name })),
        set: async (modeId, signal) => {
          await this.#agent.ask('session/set_mode', { sessionId, modeId }, signal);
          this.noteMode(modeId);
        },
      };
    }
    if (field !== 'model' || !models) return undefined;
    return {
      current: models.currentModelId,
      values: models.availableModels.map(({ modelId, name }) => ({ value: modelId, name })),
      set: async (modelId, signal) => {
        await this.#agent.ask('session/set_model', { sessionId, modelId }, signal);
        this.#offered = { ...this.#offered, models: { ...models, currentModelId: modelId } };
      },
    };
  }

  #unsupported(field: Field, wanted: string): Failure {
    if (field === 'agentMode')
      return failure('unsupported-policy', `${this.#agent.name} has no ${wanted} mode.`);
    const values = this.valuesOf(field);
    const rest = values.length > SHOWN_VALUES ? ` and ${values.length - SHOWN_VALUES} more` : '';
    const offer =
      values.length > 0
        ? `It offers ${values.slice(0, SHOWN_VALUES).join(', ')}${rest}.`
        : `It offers no choice of ${field}${field === 'effort' ? ' for this model' : ''}.`;
    return failure('unsupported-policy', `${this.#agent.name} has no ${field} \`${wanted}\`. ${offer}`);
  }
}

/** The value itself, else the only one with that label, or with that name after its provider's. */
function valueMeant({ values }: Choice, wanted: string): string | undefined {
  if (values.some(({ value }) => value === wanted)) return wanted;
  const near = values.filter(
    ({ value, name }) => name.toLowerCase() === wanted.toLowerCase() || value.endsWith(`/${wanted}`),
  );
  return near.length === 1 ? near[0]?.value : undefined;
}
