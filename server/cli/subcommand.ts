import type { Command } from 'commander';
import type { Ports } from '../app/ports.ts';
import type { ExitStatus } from './exit.ts';

/** Gets the ports, then commander's arguments and options. */
export type Action<Given extends unknown[]> = (ports: Ports, ...given: Given) => Promise<ExitStatus | void>;

/** What a group of subcommands is declared with. An action imports its own code, so start-up loads none. */
export interface Subcommands {
  add(usage: string, description: string): Command;
  run<Given extends unknown[]>(action: Action<Given>): (...given: Given) => Promise<void>;
}
