import vm from 'node:vm';
import { lazy } from './memo.ts';

const runner = lazy(() => ({ script: new vm.Script('work()'), context: vm.createContext() }));

/**
 * Runs work whose time an input could make endless, such as a user's regular expression. Undefined where it
 * was cut off. The limit is on CPU time, so work that a busy machine held up is started again.
 */
export function withinCpuTime<Value>(milliseconds: number, work: () => Value): Value | undefined {
  const { script, context } = runner();
  const [usageAtStart, startedAt] = [process.cpuUsage(), performance.now()];
  for (let timeout = milliseconds; ;) {
    try {
      return script.runInContext(Object.assign(context, { work }), { timeout });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    } finally {
      context.work = undefined;
    }
    const spent = Math.max(process.cpuUsage(usageAtStart).user / 1000, 1);
    if (spent > milliseconds / 2) return undefined;
    const slowdown = (performance.now() - startedAt) / spent;
    timeout = Math.ceil((milliseconds - spent) * slowdown);
  }
}
