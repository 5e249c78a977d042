import type { ComponentType } from 'react';
import type { operations, Schemas } from '#libs/client';

export type Task = Schemas['Task'];
export type Answer = operations['submitAnswer']['requestBody']['content']['application/json'];
export type Message = Schemas['Message'];

/** A draft is an answer in the making: it has the answer's shape, and only what was entered. */
export interface FormProps<Shown = Task, Given = Answer> {
  task: Shown;
  draft: Partial<Given>;
  onChange: (draft: Partial<Given>) => void;
}

/** One kind of task. Each file in pages/ exports one as `page`. */
export interface Page<Shown extends Task = Task, Given = Answer> {
  kind: Shown['kind'];
  /** Also the heading of its section in the default guide. */
  title: string;
  Form: ComponentType<FormProps<Shown, Given>>;
  /** The answer to send, or a sentence that says what it still lacks. */
  finish: (draft: Partial<Given>, task: Shown) => Given | string;
}

/** The service's limits on an answer. */
export const MAX_TEXT_CHARACTERS = 10_000;
export const MAX_ROWS = 200;
