import type { World } from '../../support/world.ts';

/** A real editor with our client in it, worked by the keys that its user would press. */
export interface Driver {
  /** All the text in sight. */
  screen(): Promise<string>;
  open(file: string): Promise<void>;
  /** Both count from 1. */
  goTo(line: number, column: number): Promise<void>;
  goToEnd(): Promise<void>;
  /** Types at the end of the cursor's line. */
  append(text: string): Promise<void>;
  /** Types at the end of the cursor's line, and accepts the completion with this label. */
  complete(typed: string, label: string): Promise<void>;
  /** Waits until the editor shows this message for the cursor's line. */
  seeDiagnostic(message: string): Promise<void>;
  /** Picks a code action at the cursor by the start of its title. */
  act(title: string): Promise<void>;
  rename(name: string): Promise<void>;
  saveAll(): Promise<void>;
  showPrompt(): Promise<void>;
  /** Goes back to the file that it was shown for. */
  closeReport(): Promise<void>;
  send(): Promise<void>;
  /** Waits for the request for approval that holds `subject`, and picks `choice`. */
  answer(subject: string, choice: string): Promise<void>;
}

export type StartDriver = (world: World, file: string) => Promise<Driver>;
