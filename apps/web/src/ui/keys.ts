import { createContext, use, useEffectEvent, useLayoutEffect } from 'react';

/** Within this time, a second press of a key is a slip of the finger. */
const DOUBLE_PRESS_MS = 400;
const MODIFIERS = ['Control', 'Meta', 'Shift', 'Alt', 'AltGraph'];

interface Binding {
  name: string;
  isInDialog: boolean;
  movesOn: boolean;
  run: () => void;
}

export const InDialog = createContext(false);

const bindings = new Set<Binding>();
let lastFired: { code: string; atMs: number; movesOn: boolean } | null = null;

/** Safari ends a composition before its last key goes down, and marks that key with code 229. */
export function isComposing(event: KeyboardEvent): boolean {
  return event.isComposing || event.keyCode === 229;
}

/** Digits go by position, as AZERTY shifts them. So do letters, on a layout without Latin ones. */
function characterOf({ key, code }: KeyboardEvent): string | undefined {
  if (/^[a-z0-9]$/i.test(key)) {
    return key.toUpperCase();
  }
  const isPunctuation = /^[!-~]$/.test(key);
  return (isPunctuation ? /^Digit(\d)$/ : /^(?:Digit|Key)(\w)$/).exec(code)?.[1];
}

function isField(target: HTMLElement): boolean {
  return target.matches('textarea, select, input:not([type=radio], [type=checkbox])');
}

/** The shortcut that a key press means, if any. While typing, only keys that type nothing count. */
function shortcutOf(event: KeyboardEvent, target: HTMLElement): string | undefined {
  const hasCommand = event.ctrlKey || event.metaKey;
  if (event.altKey) {
    return undefined;
  }
  if (event.key === 'Enter') {
    const isTaken = isField(target)
      ? !('submits' in target.dataset)
      : target.matches('button, a, summary');
    return hasCommand || !isTaken ? 'Enter' : undefined;
  }
  if (hasCommand) {
    return undefined;
  }
  if (event.key === 'F2') {
    return 'F2';
  }
  return isField(target) ? undefined : characterOf(event);
}

/** A key that is held or pressed twice would act on, or type into, whatever came next. */
function isEcho({ code, repeat, timeStamp }: KeyboardEvent): boolean {
  if (lastFired?.code !== code) {
    return false;
  }
  return repeat || (lastFired.movesOn && timeStamp - lastFired.atMs < DOUBLE_PRESS_MS);
}

function onKeyDown(event: KeyboardEvent): void {
  const { target } = event;
  if (!(target instanceof HTMLElement) || MODIFIERS.includes(event.key)) {
    return;
  }
  if (isEcho(event)) {
    event.preventDefault();
    event.stopPropagation();
    return;
  }
  lastFired = null;
  if (isField(target) && isComposing(event)) {
    return;
  }

  const isInDialog = document.querySelector('dialog[open]') !== null;
  if (event.key === 'Escape' && isField(target) && !isInDialog) {
    event.preventDefault();
    target.blur();
    return;
  }

  const name = shortcutOf(event, target);
  const binding = [...bindings].find(
    (each) => each.name === name && each.isInDialog === isInDialog,
  );
  if (binding && !event.repeat) {
    event.preventDefault();
    event.stopPropagation();
    lastFired = { code: event.code, atMs: event.timeStamp, movesOn: binding.movesOn };
    // A button that kept the focus from a click would take the Enter that is meant to submit.
    if (target.matches('button') && !isInDialog) {
      target.blur();
    }
    binding.run();
  }
}

addEventListener('keydown', onKeyDown, { capture: true });

/**
 * Binds a capital letter, a digit, `Enter` or `F2`. With `movesOn`, the action puts something new
 * on the screen, so a double press counts once.
 */
export function useKey(name: string | undefined, action: () => void, movesOn = false): void {
  const isInDialog = use(InDialog);
  const run = useEffectEvent(action);

  useLayoutEffect(() => {
    if (name === undefined) {
      return undefined;
    }
    const binding = { name, isInDialog, movesOn, run: () => run() };
    bindings.add(binding);
    return () => void bindings.delete(binding);
  }, [name, isInDialog, movesOn]);
}
