import { messageOf } from '../../shared/failure.ts';
import { LIMITS } from '../../shared/limits.ts';
import type { RunResult } from './processes.ts';
import type { Runtime } from './runtime.ts';

export const NO_EMACS =
  'Elisp runs only in Emacs with the skillwright client, or in `emacs --batch` where your settings have `"batchEmacs": true`';

// It prints what the Emacs client answers. The code comes as Base64 on standard input, so no locale can change it.
const BATCH_PROGRAM = String.raw`
(let ((coding-system-for-write 'utf-8-unix) print-length print-level)
  (condition-case failure
      (let* ((code (decode-coding-string (base64-decode-string (read-from-minibuffer "")) 'utf-8-unix))
             (source (concat "(progn " code "\n)"))
             (parsed (read-from-string source))
             value)
        (when (< (cdr parsed) (length source)) (error "Unbalanced parentheses"))
        (let ((printed (with-output-to-string
                         (let (coding-system-for-write) (setq value (eval (car parsed) t))))))
          (princ (if (stringp value) value (prin1-to-string value)))
          (when (string-match-p "[^ \t\r\n]" printed)
            (princ (concat "\n\nSTDOUT:\n" (replace-regexp-in-string "\\${'`'}[ \t\r\n]+" "" printed))))))
    (error (message "%s" (error-message-string failure)) (kill-emacs 1))))`;

export function canRunElisp({ ui, snapshot }: Runtime): boolean {
  return ui.evalElisp !== undefined || Boolean(snapshot.settings.batchEmacs);
}

/** Evaluates in the user's Emacs, else in a batch one. */
export async function runElisp(
  runtime: Runtime,
  code: string,
  folder: string,
  seconds: number,
): Promise<RunResult> {
  const { ui, snapshot, processes, signal } = runtime;
  const { batchEmacs } = snapshot.settings;
  if (ui.evalElisp) return askEditor(ui.evalElisp, { code, directory: folder }, seconds, signal);
  if (!batchEmacs) return ended('not-started', NO_EMACS);
  return processes.run({
    command: [batchEmacs === true ? 'emacs' : batchEmacs, '-Q', '--batch', '--eval', BATCH_PROGRAM],
    folder,
    input: `${Buffer.from(code).toString('base64')}\n`,
    seconds,
    outputBytes: LIMITS.injectionOutputBytes,
    signal,
  });
}

type Evaluate = NonNullable<Runtime['ui']['evalElisp']>;

/** A live Emacs cannot be stopped from here, so past the limit we only stop waiting. */
async function askEditor(
  evaluate: Evaluate,
  request: Parameters<Evaluate>[0],
  seconds: number,
  signal: AbortSignal | undefined,
): Promise<RunResult> {
  if (signal?.aborted) return ended('cancelled');
  const withdrawal = new AbortController();
  const withdraw = (): void => withdrawal.abort();
  const timer = setTimeout(withdraw, seconds * 1000);
  signal?.addEventListener('abort', withdraw);
  const withdrawn = new Promise<undefined>((resolve) =>
    withdrawal.signal.addEventListener('abort', () => resolve(undefined)),
  );
  const asked = evaluate(request, withdrawal.signal).catch((error) => ({ error: messageOf(error) }));
  const answer = await Promise.race([withdrawn, asked]);
  clearTimeout(timer);
  signal?.removeEventListener('abort', withdraw);
  if (!answer) return ended(signal?.aborted ? 'cancelled' : 'timed-out');
  if ('error' in answer) return ended('exited', answer.error);
  if (Buffer.byteLength(answer.output) > LIMITS.injectionOutputBytes) return ended('too-much-output');
  return { end: 'exited', status: 0, stdout: answer.output, stderr: '' };
}

function ended(end: RunResult['end'], stderr = ''): RunResult {
  return { end, status: 1, stdout: '', stderr };
}
